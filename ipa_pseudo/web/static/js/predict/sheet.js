// The listing and the table, as far as they may be seen.

import { h } from "../dom.js";

/** @import { Exercise, Row } from "./types.js" */
/** @import { Progress } from "./progress.js" */

const WIDE = 8; // characters; a longer value has no column, and is written under the row that changes it

/**
 * @param {Exercise} exercise
 * @param {Progress} progress
 */
export function listingView({ lines }, { current }) {
  const line = (/** @type {Exercise["lines"][number]} */ { row, number, parts }) => {
    const text = parts.map((part) => part.text).join("");
    const indent = text.length - text.trimStart().length;
    return h(
      "div",
      { class: "printed-line", "aria-current": row === current?.row && "step" },
      h("span", { class: "number" }, number),
      h("code", { style: { "--indent": indent } }, text.trim()),
    );
  };
  return h("div", { class: "printed" }, lines.map(line));
}

/**
 * Its columns come from the rows so far, since one that is still empty would tell which way the run goes.
 * @param {Progress} progress
 */
export function tableView({ rows, answered, current, isPaused }) {
  const isWide = (/** @type {string} */ name) => rows.some(({ values }) => values[name]?.length > WIDE);
  const seen = [...new Set(rows.flatMap(({ values }) => Object.keys(values)))];
  const names = seen.filter((name) => !isWide(name));
  const headings = ["順", "行", "条件", ...names];
  const marks = new Map(answered.map(({ prediction, isRight }) => [prediction.step, isRight]));

  /** @type {(row: Row, name: string) => unknown} */
  const value = ({ values, changed }, name) => (changed.includes(name) ? h("mark", {}, values[name]) : values[name]);
  /** @type {(style: string, ...words: unknown[]) => HTMLElement} */
  const note = (style, ...words) =>
    h("tr", { class: `note ${style}` }, h("td", { colspan: headings.length }, h("span", {}, words)));
  /** @type {(row: Row, at: number) => string[]} */
  const due = ({ values, changed }, at) =>
    Object.keys(values)
      .filter(isWide)
      .filter((name) => changed.includes(name) || rows.findIndex((row) => name in row.values) === at);
  /** @type {(row: Row, at: number) => unknown} */
  const line = (row, at) => [
    h(
      "tr",
      {},
      h("th", { scope: "row" }, row.step, markView(marks.get(row.step))),
      h("td", {}, row.line),
      h("td", {}, row.truth === null ? "" : row.truth ? "真" : "偽"),
      names.map((name) => h("td", {}, value(row, name))),
    ),
    row.call && note("call", row.call),
    due(row, at).map((name) => note(row.values[name].startsWith("#") ? "linked" : "", `${name} = `, value(row, name))),
    row.output !== "" && note("", "出力: ", row.output),
  ];
  const open = current && !isPaused && [h("th", {}, current.step), h("td", { colspan: headings.length - 1 }, "？")];
  const head = headings.map((text) => h("th", { scope: "col" }, text));
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows.map(line), open && h("tr", { class: "open" }, open)),
  );
}

/** @param {boolean | undefined} isRight */
function markView(isRight) {
  return isRight !== undefined && h("b", { class: isRight ? "right" : "wrong" }, isRight ? "○" : "×");
}
