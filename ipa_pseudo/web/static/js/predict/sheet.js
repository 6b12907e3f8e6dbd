// The listing and the table, as far as they may be seen.

import { h } from "../dom.js";

/** @import { Exercise, Row } from "./types.js" */
/** @import { Progress } from "./progress.js" */

const WIDE = 8; // characters; a longer value is written only where it changes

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
  const names = seen.toSorted((one, other) => Number(isWide(one)) - Number(isWide(other)));
  const hasOutput = rows.some(({ output }) => output);
  const headings = ["順", "行", "条件", ...names, ...(hasOutput ? ["出力"] : [])];
  const marks = new Map(answered.map(({ prediction, isRight }) => [prediction.step, isRight]));

  /** @type {(row: Row, name: string, at: number) => HTMLElement} */
  const cell = ({ values, changed }, name, at) => {
    const isChanged = changed.includes(name);
    const isRepeated = !isChanged && isWide(name) && rows[at - 1]?.values[name] === values[name];
    return h("td", {}, isChanged ? h("mark", {}, values[name]) : !isRepeated && values[name]);
  };
  /** @type {(row: Row, at: number) => unknown} */
  const line = (row, at) => [
    row.call && h("tr", { class: "call" }, h("td", { colspan: headings.length }, h("span", {}, row.call))),
    h(
      "tr",
      {},
      h("th", { scope: "row" }, row.step, markView(marks.get(row.step))),
      h("td", {}, row.line),
      h("td", {}, row.truth === null ? "" : row.truth ? "真" : "偽"),
      names.map((name) => cell(row, name, at)),
      hasOutput && h("td", {}, row.output),
    ),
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
