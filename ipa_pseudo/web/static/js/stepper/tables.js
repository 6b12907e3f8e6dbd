// The trace table and the line counts, from a reply to `trace`.

import { h } from "../dom.js";
import { codeOf } from "./listing.js";
import { count } from "./values.js";

const HEADINGS = ["順", "深さ", "行", "文", "条件"];

function tableView(name, label, headings, rows) {
  const head = h("thead", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text))));
  return h("div", { class: "st-scroll st-sheet", tabindex: 0, role: "region", "aria-label": label }, h("table", { class: name }, head, h("tbody", {}, rows)));
}

/** `open(step)` shows a row's step in the stepper. */
export function traceView({ names, rows }, current, open) {
  const nearest = rows.findLast(({ step }) => step <= current) ?? rows[0];
  const body = rows.map((row) => {
    const [, ...cells] = row.cells;
    const isChanged = (column) => row.changed.includes(names[column + 1 - HEADINGS.length]);
    const button = h("button", { type: "button", tabindex: row === nearest ? 0 : -1, "aria-label": `ステップ ${row.step} を開く` }, row.step);
    return h(
      "tr",
      { "aria-current": row.step === current && "step", onclick: () => open(row.step), onkeydown: walkRows },
      h("th", { scope: "row" }, button),
      cells.map((text, column) => h("td", {}, isChanged(column) ? h("mark", {}, text) : text)),
    );
  });
  return tableView("st-trace", "トレース表", [...HEADINGS, ...names, "出力"], body);
}

// Hundreds of rows are one tab stop, walked with the up and down keys.
function walkRows(event) {
  const { previousElementSibling, nextElementSibling } = event.currentTarget;
  const row = { ArrowUp: previousElementSibling, ArrowDown: nextElementSibling }[event.key];
  if (!row) return;
  event.preventDefault();
  row.querySelector("button").focus();
}

export function countsView({ lines, counts }) {
  const byRow = new Map(counts.map((each) => [each.row, each]));
  const most = Math.max(1, ...counts.map(({ executed }) => executed));
  const body = lines.map((line) => {
    const { executed = null, true: trues = null } = byRow.get(line.row) ?? {};
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, line.number),
      h("td", { class: "st-bar", style: { "--share": `${(100 * executed) / most}%` } }, executed !== null && count(executed)),
      h("td", {}, trues !== null && count(trues)),
      h("td", {}, codeOf(line)),
    );
  });
  return tableView("st-counts", "行ごとの実行回数", ["行", "回数", "うち真", "文"], body);
}
