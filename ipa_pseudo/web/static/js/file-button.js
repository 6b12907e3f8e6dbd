// A button that asks for a file.

import { h } from "./dom.js";

/**
 * @param {string} name
 * @param {string} accept
 * @param {(file: File) => void} onFile
 */
export function fileButton(name, accept, onFile) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "file", accept, hidden: true });
  input.addEventListener("change", () => {
    if (input.files?.length) onFile(input.files[0]);
    input.value = ""; // or choosing the same file again would be no change
  });
  return h("span", {}, h("button", { onclick: () => input.click() }, name), input);
}
