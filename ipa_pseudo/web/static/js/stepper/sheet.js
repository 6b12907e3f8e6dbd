// The trace table: which columns it has, and which of them the reader has put away.

import { h } from "../dom.js";
import { truthBadge } from "./listing.js";
import { clipped } from "./values.js";

/** @typedef {{ step: number, cells: string[], changed: string[], elements: Record<string, string> }} Row */
/** @typedef {{ names: string[], rows: Row[] }} Page */
/** @typedef {{ key: string, label: string, kind: string, content: (row: Row) => unknown }} Column */

// A row's cells, as the engine orders them. The variables follow, and the output is last.
const [DEPTH, LINE, SENTENCE, TRUTH, VARIABLES] = [1, 2, 3, 4, 5];
const LONGEST_VALUE = 120;

/**
 * @param {string} name
 * @param {string} label
 * @param {string[]} headings
 * @param {unknown[]} rows
 */
export function sheetView(name, label, headings, rows) {
  const head = headings.map((text) => h("th", { scope: "col" }, text));
  return h(
    "div",
    { class: "st-scroll st-sheet", tabindex: 0, role: "region", "aria-label": label },
    h("table", { class: name }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows)),
  );
}

/**
 * Those that can be put away. A variable's key cannot be mistaken for another column's, whatever its name.
 * @param {Page} page
 * @returns {Column[]}
 */
export function columnsOfPage({ names, rows }) {
  /** @type {(label: string, kind: string, content: Column["content"]) => Column} */
  const fixed = (label, kind, content) => ({ key: label, label, kind, content });
  const variables = names.map((name, at) => ({
    key: `=${name}`,
    label: name,
    kind: "st-held",
    content: (/** @type {Row} */ row) => valueView(row, name, row.cells[VARIABLES + at]),
  }));
  return [
    fixed("文", "st-said", ({ cells }) => [cells[SENTENCE], cells[TRUTH] && [" ", truthBadge(cells[TRUTH] === "真")]]),
    ...variables,
    ...(rows.some(({ cells }) => cells[DEPTH] !== "0") ? [fixed("深さ", "st-held", ({ cells }) => cells[DEPTH])] : []),
    ...(rows.some(({ cells }) => cells.at(-1)) ? [fixed("出力", "st-held", ({ cells }) => cells.at(-1))] : []),
  ];
}

/**
 * A value too long for a cell gives way to what changed in it. The row's step shows the rest.
 * @param {Row} row
 * @param {string} name
 * @param {string} text
 */
function valueView({ changed, elements }, name, text) {
  const isLong = text.length > LONGEST_VALUE;
  const shown = isLong ? clipped(text, LONGEST_VALUE / 5) : text;
  if (!changed.includes(name)) return shown;
  return h("mark", {}, isLong && Object.hasOwn(elements, name) ? elements[name] : shown);
}

/**
 * @param {Column[]} columns
 * @param {Set<string>} hidden the keys of those put away, which this changes
 * @param {() => void} onChange
 */
export function chooserView(columns, hidden, onChange) {
  const boxes = columns.map(({ key, label }) => {
    const onchange = () => {
      if (!hidden.delete(key)) hidden.add(key);
      onChange();
    };
    return h("label", {}, h("input", { type: "checkbox", checked: !hidden.has(key), onchange }), label);
  });
  return h(
    "details",
    { class: "st-columns" },
    h("summary", {}, "列を選ぶ"),
    h("div", { role: "group", "aria-label": "表示する列" }, boxes),
  );
}

/**
 * @param {Row[]} rows
 * @param {Column[]} columns
 * @param {number} current the step that the stepper is at
 * @param {(step: number) => void} open
 */
export function traceView(rows, columns, current, open) {
  const nearest = rows.findLast(({ step }) => step <= current) ?? rows[0];
  const body = rows.map((row) => {
    const button = h(
      "button",
      { type: "button", tabindex: row === nearest ? 0 : -1, "aria-label": `ステップ ${row.step} を開く` },
      row.step,
    );
    return h(
      "tr",
      { "aria-current": row.step === current && "step", onclick: () => open(row.step), onkeydown: walkRows },
      h("th", { scope: "row" }, button),
      h("td", {}, row.cells[LINE]),
      columns.map(({ kind, content }) => h("td", { class: kind }, h("div", {}, content(row)))),
    );
  });
  const sheet = sheetView("st-trace", "トレース表", ["順", "行", ...columns.map(({ label }) => label)], body);
  sheet.style.setProperty("--digits", String(rows.at(-1)?.step ?? 0).length);
  return sheet;
}

/**
 * Hundreds of rows are one tab stop, walked with the up and down keys.
 * @param {KeyboardEvent & { currentTarget: Element }} event
 */
function walkRows(event) {
  const { previousElementSibling, nextElementSibling } = event.currentTarget;
  const row = { ArrowUp: previousElementSibling, ArrowDown: nextElementSibling }[event.key];
  if (!row) return;
  event.preventDefault();
  row.querySelector("button")?.focus();
}
