// A listing as the exam paper prints it.

import { h } from "./dom.js";
import { painted, runs } from "./marks.js";

/** `lines` are those of problems.json, and `blanks` makes the box for each blank. */
export function listingView(lines, blanks) {
  const part = ({ kind, text, colours = [] }) =>
    kind === "blank" ? blanks.box(text) : h("span", { class: kind }, markedText(text, painted(text, colours)));
  const line = ({ number, indent, parts }) =>
    h(
      "div",
      { class: "printed-line" },
      h("span", { class: "number" }, number),
      h("code", { style: { "--indent": indent } }, parts.map(part)),
    );
  return h("div", { class: "printed" }, lines.map(line));
}

export function markedText(text, marks) {
  return runs(text, marks).map((run) => (run.mark ? h("span", { class: run.mark }, run.text) : run.text));
}

/** The one place where text becomes HTML: statements and explanations, which the engine made with raw HTML off. */
export function proseView(html) {
  const element = h("div", { class: "prose" });
  // The page's policy forbids inline styles, which is how Markdown aligns a table's columns.
  element.innerHTML = html.replace(/<(t[hd]) style="text-align:(\w+)">/g, '<$1 class="align-$2">');
  return element;
}
