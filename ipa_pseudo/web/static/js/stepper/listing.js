// The listing, with the current line kept in view and the lines that are marked.

import { h, show } from "../dom.js";
import { printedRows } from "./rows.js";
import { columnsOf } from "./values.js";

export function codeOf(line) {
  const parts = line.parts.map(({ text, blank }) => {
    if (!blank) return text;
    const isBorrowed = text === `[ ${blank} ]`;
    return h(
      "span",
      { class: isBorrowed ? "st-blank st-borrowed" : "st-blank", title: `空欄 ${blank}` },
      isBorrowed ? blank : text,
    );
  });
  const indent = columnsOf(line.parts[0].text.match(/^\s*/)[0].replaceAll("\t", "    "));
  return h("code", { class: "st-code", style: { "--indent": indent } }, parts);
}

export const truthBadge = (truth) => h("span", { class: `st-truth st-${truth}` }, truth ? "○ 真" : "× 偽");

export function listingView(shownLines) {
  const lines = printedRows(shownLines);
  const marks = new Set(lines.filter((line) => line.marker).map((line) => line.row));
  const rows = new Map(lines.map((line) => [line.row, lineView(line)]));
  const buttons = [...rows.values()].map((row) => row.button);
  const element = h(
    "div",
    { class: "st-listing", role: "group", "aria-label": "プログラム", onkeydown },
    [...rows.values()].map((row) => row.element),
  );
  let current;
  buttons[0]?.setAttribute("tabindex", 0);

  function lineView(line) {
    const attributes = {
      type: "button",
      tabindex: -1,
      "aria-label": `${line.number} 行目の印`,
      "aria-pressed": String(marks.has(line.row)),
    };
    const button = h("button", { ...attributes, class: "st-number", onclick: toggle }, line.number);
    const badge = h("span", { class: "st-badge" });
    function toggle() {
      if (!marks.delete(line.row)) marks.add(line.row);
      button.setAttribute("aria-pressed", marks.has(line.row));
    }
    return { element: h("div", { class: line.isAfterGap ? "st-line st-apart" : "st-line" }, button, codeOf(line), badge), button, badge, toggle };
  }

  // The line numbers are one tab stop, walked with the up and down keys.
  function onkeydown(event) {
    const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const next = direction && buttons[buttons.indexOf(event.target) + direction];
    if (!next) return;
    event.preventDefault();
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  }

  // Only this box scrolls: `scrollIntoView` would move the page away from the variables.
  function reveal({ offsetTop, offsetHeight }) {
    const margin = Math.min(48, (element.clientHeight - offsetHeight) / 3);
    const top = offsetTop - element.scrollTop;
    if (top < margin || top + offsetHeight > element.clientHeight - margin) {
      element.scrollTop = offsetTop - Math.max(element.clientHeight - offsetHeight, 0) / 2;
    }
  }

  return {
    element,
    marks,
    markCurrent: () => current?.toggle(),
    /** Flag the line with this number as where the runs part, or with null, no line. */
    flag(number) {
      for (const line of lines) rows.get(line.row).element.classList.toggle("st-parting", line.number === number);
      const flagged = element.querySelector(".st-parting");
      if (flagged) reveal(flagged);
    },
    draw({ now }) {
      if (current) {
        current.element.removeAttribute("aria-current");
        show(current.badge);
      }
      current = rows.get(now.row);
      element.classList.toggle("st-failed", now.kind === "error");
      if (!current) return;
      current.element.setAttribute("aria-current", "step");
      if (now.kind === "error") show(current.badge, h("span", { class: "st-truth st-false" }, "エラー"));
      else if (now.truth !== null) show(current.badge, truthBadge(now.truth));
      reveal(current.element);
    },
  };
}
