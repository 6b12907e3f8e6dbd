// Small parts that the teachers' pages share.

import { h } from "../dom.js";

/** @import { QuizProblem } from "./types.js" */

const STANDINGS = {
  sound: ["correct", "○ 出題できます"],
  unsound: ["wrong", "× 直す所があります"],
  unchecked: ["", "確かめています…"],
};

/** @param {QuizProblem["standing"]} standing */
export function standingView(standing) {
  const [tone, words] = STANDINGS[standing];
  return h("span", { class: `mark ${tone}` }, words);
}

/**
 * @param {string} name
 * @param {unknown[]} children
 */
export const card = (name, ...children) =>
  h("section", { class: "card stack", "aria-label": name }, h("h2", {}, name), children);

/**
 * @param {string} name
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function field(name, control, hint) {
  control.setAttribute("aria-label", name); // or its name would take in the hint
  return h("label", { class: "field" }, name, control, hint && h("span", { class: "muted" }, hint));
}

/**
 * @param {Record<string, string>} names By value.
 * @param {string} value
 * @param {(value: string) => void} onPick
 * @returns {HTMLSelectElement}
 */
export function picker(names, value, onPick) {
  const options = Object.entries(names).map(([each, name]) => h("option", { value: each, selected: each === value }, name));
  const select = h("select", { onchange: () => onPick(select.value) }, options);
  return select;
}

/**
 * @param {string} value
 * @param {(text: string) => void} onText
 * @param {object} [attributes]
 * @returns {HTMLInputElement}
 */
export function lineBox(value, onText, attributes) {
  const plain = { type: "text", spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const input = h("input", { ...plain, value, oninput: () => onText(input.value), ...attributes });
  return input;
}

/**
 * @param {string} name
 * @param {string} accept
 * @param {(files: File[]) => void} onFiles
 */
export function filesButton(name, accept, onFiles) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", accept, multiple: true, hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.length) onFiles([...input.files]);
    input.value = "";
  });
  return h("span", {}, h("button", { onclick: () => input.click() }, name), input);
}
