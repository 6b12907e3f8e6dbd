// The trace table and the line counts, from a reply to `trace`.

import { diagnosticView } from "../diagnostic.js";
import { h } from "../dom.js";
import { codeOf } from "./listing.js";
import { count } from "./values.js";
import { load, replace } from "./waiting.js";

const HEADINGS = ["順", "深さ", "行", "文", "条件"];
const PAGE_ROWS = 300;
// A later page starts a little before the current step, to show what led to it.
const LEAD_ROWS = 20;

/** `trace(step)` and `counts()` fill the element. `open(step)` is called when a row is chosen. */
export function tablesView(recording, open) {
  const element = h("div", { class: "st-tables", tabindex: -1 });
  const replies = new Map();
  let abandon;

  function withPage(from, use) {
    abandon?.();
    const work = (signal) => replies.get(from) ?? recording.ask({ op: "trace", from }, signal);
    abandon = load(element, "表を作っています…", work, (reply) => {
      replies.set(from, reply);
      use(reply);
    });
  }

  function showTrace(from, current) {
    const page = (label, first) => h("button", { type: "button", onclick: () => showTrace(first, current) }, label);
    withPage(from, (reply) => {
      const { next_step: next, error } = reply;
      const pages = [
        from > 1 && page("前の表", Math.max(from - PAGE_ROWS, 1)),
        next !== null && next <= recording.steps && page("続きの表", next),
      ];
      const table = traceView(reply, current, open);
      replace(
        element,
        h("div", { class: "st-head" }, h("p", {}, "行を押すと開きます。"), pages),
        table,
        next === null && error && diagnosticView(error),
      );
      table.scrollTop = (table.querySelector("[aria-current]")?.offsetTop ?? 0) - table.clientHeight / 3;
    });
  }

  return {
    element,
    trace: (step) => showTrace(step > PAGE_ROWS ? step - LEAD_ROWS : 1, step),
    counts: () =>
      withPage(1, (reply) =>
        replace(
          element,
          reply.counted_to && h("p", { class: "st-notice" }, `ステップ ${count(reply.counted_to)} までの回数です。`),
          countsView(reply),
          reply.error && diagnosticView(reply.error),
        ),
      ),
    abandon: () => abandon?.(),
  };
}

function sheetView(name, label, headings, rows) {
  const head = h(
    "thead",
    {},
    h(
      "tr",
      {},
      headings.map((text) => h("th", { scope: "col" }, text)),
    ),
  );
  return h(
    "div",
    { class: "st-scroll st-sheet", tabindex: 0, role: "region", "aria-label": label },
    h("table", { class: name }, head, h("tbody", {}, rows)),
  );
}

function traceView({ names, rows }, current, open) {
  const nearest = rows.findLast(({ step }) => step <= current) ?? rows[0];
  const body = rows.map((row) => {
    const [, ...cells] = row.cells;
    const isChanged = (column) => row.changed.includes(names[column + 1 - HEADINGS.length]);
    const button = h(
      "button",
      { type: "button", tabindex: row === nearest ? 0 : -1, "aria-label": `ステップ ${row.step} を開く` },
      row.step,
    );
    return h(
      "tr",
      { "aria-current": row.step === current && "step", onclick: () => open(row.step), onkeydown: walkRows },
      h("th", { scope: "row" }, button),
      cells.map((text, column) => h("td", {}, isChanged(column) ? h("mark", {}, text) : text)),
    );
  });
  return sheetView("st-trace", "トレース表", [...HEADINGS, ...names, "出力"], body);
}

// Hundreds of rows are one tab stop, walked with the up and down keys.
function walkRows(event) {
  const { previousElementSibling, nextElementSibling } = event.currentTarget;
  const row = { ArrowUp: previousElementSibling, ArrowDown: nextElementSibling }[event.key];
  if (!row) return;
  event.preventDefault();
  row.querySelector("button").focus();
}

function countsView({ lines, counts }) {
  const byRow = new Map(counts.map((each) => [each.row, each]));
  const most = Math.max(1, ...counts.map(({ executed }) => executed));
  const body = lines.map((line) => {
    const { executed = null, true: trues = null } = byRow.get(line.row) ?? {};
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, line.number),
      h(
        "td",
        { class: "st-bar", style: { "--share": `${(100 * executed) / most}%` } },
        executed !== null && count(executed),
      ),
      h("td", {}, trues !== null && count(trues)),
      h("td", {}, codeOf(line)),
    );
  });
  return sheetView("st-counts", "行ごとの実行回数", ["行", "回数", "うち真", "文"], body);
}
