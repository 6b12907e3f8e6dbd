// The controls of the filter that the list and the drill share.

import { h } from "../dom.js";
import { FILTER, RESULTS, valuesOf } from "./course.js";

/** @import { Filter, Listed } from "./course.js" */
/** @import { Records } from "./history.js" */

const NAMES = { level: "レベル", topic: "分野", result: "結果" };

/**
 * It changes `filter` and saves it. A field with one value has no control.
 * @param {keyof Filter} field
 * @param {{ store: Records, problems: Listed[], filter: Filter }} state
 * @param {() => void} onChange
 */
export function filterSelect(field, { store, problems, filter }, onChange) {
  const values = field === "result" ? Object.keys(RESULTS) : valuesOf(field, problems);
  const options = values.map((value) =>
    h("option", { value, selected: value === filter[field] }, field === "result" ? RESULTS[value].name : value),
  );
  const select = h("select", { onchange }, h("option", { value: "" }, "すべて"), options);

  function onchange() {
    filter[field] = select.value;
    store.set(FILTER, filter);
    onChange();
  }

  return values.length > 1 && h("label", { class: field }, NAMES[field], select);
}
