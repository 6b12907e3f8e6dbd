// The trace table and the line counts, from a reply to `trace`.

import { h } from "../dom.js";
import { stopView } from "../fate.js";
import { codeOf } from "./listing.js";
import { printedRows } from "./rows.js";
import { chooserView, columnsOfPage, sheetView, traceView } from "./sheet.js";
import { count } from "./values.js";
import { load, replace } from "./waiting.js";

const PAGE_ROWS = 300;
// A later page starts a little before the current step, to show what led to it.
const LEAD_ROWS = 20;

/** `trace(step)` and `counts()` fill the element. `open(step)` is called when a row is chosen. */
export function tablesView(recording, open) {
  const element = h("div", { class: "st-tables", tabindex: -1 });
  const replies = new Map();
  const hidden = new Set();
  let abandon;

  function withPage(from, use) {
    abandon?.();
    const work = (signal) => replies.get(from) ?? recording.ask({ op: "trace", from, to: recording.steps }, signal);
    abandon = load(element, "表を作っています…", work, (reply) => {
      replies.set(from, reply);
      use(reply);
    });
  }

  function showTrace(from, current) {
    const page = (label, first) => h("button", { type: "button", onclick: () => showTrace(first, current) }, label);
    withPage(from, (reply) => {
      const { next_step: next } = reply;
      const pages = [
        from > 1 && page("前の表", Math.max(from - PAGE_ROWS, 1)),
        next !== null && next <= recording.steps && page("続きの表", next),
      ];
      const columns = columnsOfPage(reply);
      const chosen = () => columns.filter(({ key }) => !hidden.has(key));
      let table = traceView(reply.rows, chosen(), current, open);
      const redraw = () => {
        const { scrollTop } = table;
        table.replaceWith((table = traceView(reply.rows, chosen(), current, open)));
        table.scrollTop = scrollTop;
      };
      replace(
        element,
        h("div", { class: "st-head" }, h("p", {}, "行を押すと開きます。"), pages),
        chooserView(columns, hidden, redraw),
        table,
        next === null && stopView(reply),
      );
      table.scrollTop = (table.querySelector("[aria-current]")?.offsetTop ?? 0) - table.clientHeight / 3;
    });
  }

  return {
    element,
    trace: (step) => showTrace(step > PAGE_ROWS ? step - LEAD_ROWS : 1, step),
    // Every page comes with the same counts.
    counts: () =>
      withPage([...replies.keys()][0] ?? 1, (reply) =>
        replace(
          element,
          reply.counted_to && h("p", { class: "st-notice" }, `ステップ ${count(reply.counted_to)} までの回数です。`),
          countsView(reply),
          stopView(reply),
        ),
      ),
    abandon: () => abandon?.(),
  };
}

function countsView({ lines, counts }) {
  const byRow = new Map(counts.map((each) => [each.row, each]));
  const most = Math.max(1, ...counts.map(({ executed }) => executed));
  const body = printedRows(lines).map((line) => {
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
