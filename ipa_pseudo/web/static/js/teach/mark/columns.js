// Which columns were read, and the selects that correct them.

import { h } from "../../dom.js";
import { folded } from "./pieces.js";

/** @import { Columns, Reading } from "./types.js" */

/**
 * @param {Columns} columns
 * @param {Reading} reading
 * @param {(reading: Reading) => void} reread
 */
export function columnsView({ worksheets, worksheet, headings, targets }, reading, reread) {
  const options = headings.map(({ name, text }) => [name, text]);
  return folded("columns", "読み取った列を確かめる・直す", () => [
    h("p", { class: "muted" }, "見出しから分かる列は、「自動」のままで構いません。"),
    h(
      "div",
      { class: "mk-fields" },
      worksheets.length > 1 &&
        choice("シート", worksheets.map((name) => [name, name]), reading.worksheet || worksheet, (name) =>
          reread({ worksheet: name, columns: {} }),
        ),
      targets.map(({ key, title, column }) =>
        choice(title, options, reading.columns[key] || column, (chosen) => {
          // Kept, since another select may be changed before this view is drawn again.
          reading = { ...reading, columns: { ...reading.columns, [key]: chosen } };
          reread(reading);
        }),
      ),
    ),
  ]);
}

/**
 * @param {string} name
 * @param {string[][]} options
 * @param {string} chosen
 * @param {(value: string) => void} onChoice
 */
function choice(name, options, chosen, onChoice) {
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { "data-key": name, onchange: () => onChoice(select.value) },
    [["", "自動"], ...options].map(([value, text]) => h("option", { value, selected: value === chosen }, text)),
  );
  return h("label", { class: "field" }, name, select);
}
