// A listing as the exam paper prints it.

import { h } from "./dom.js";

/** `lines` are those of problems.json, and `blanks` makes the box for each blank. */
export function listingView(lines, blanks) {
  const part = ({ kind, text }) => (kind === "blank" ? blanks.box(text) : h("span", { class: kind }, text));
  const line = ({ number, indent, parts }) =>
    h(
      "div",
      { class: "printed-line" },
      h("span", { class: "number" }, number),
      h("code", { style: { "--indent": indent } }, parts.map(part)),
    );
  return h("div", { class: "printed" }, lines.map(line));
}

/** The one place where text becomes HTML: statements and explanations, which the engine made with raw HTML off. */
export function proseView(html) {
  const element = h("div", { class: "prose" });
  // The page's policy forbids inline styles, which is how Markdown aligns a table's columns.
  element.innerHTML = html.replace(/<(t[hd]) style="text-align:(\w+)">/g, '<$1 class="align-$2">');
  return element;
}
