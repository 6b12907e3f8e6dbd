// The box for a question that asks for a value and has no choices.

import { h, show } from "./dom.js";
import { codeBox, setText } from "./keys.js";

/**
 * The value is kept in a draft as a blank's answer is, under `label`.
 * @param {{ label: string, unit: string }} wanted
 * @param {(label: string, text: string) => void} onFill
 */
export function valueBox({ label, unit }, onFill) {
  const box = /** @type {HTMLTextAreaElement} */ (
    codeBox({ rows: 1, "aria-label": label, enterkeyhint: "go", oninput: () => onFill(label, box.value) })
  );
  const sign = h("span");
  return {
    element: h("label", { class: "field" }, label, h("span", { class: "value-box" }, box, unit, sign)),
    /** @param {Record<string, string>} fills */
    fill: (fills) => setText(box, fills[label] ?? ""),
    /** @param {HTMLElement | null} view */
    mark: (view) => show(sign, view),
  };
}
