// Taking a conversion away: to the clipboard, or as a file.

import { h } from "../dom.js";
import { saveBytes } from "../saving.js";

/** @param {() => { text: string, file: string }} shown */
export function takingButtons(shown) {
  const said = h("span", { class: "muted", role: "status" });

  async function copy() {
    try {
      await navigator.clipboard.writeText(shown().text);
      said.textContent = "コピーしました。";
    } catch {
      said.textContent = "コピーできませんでした。「保存」を使ってください。";
    }
  }

  const save = () => saveBytes(shown().file, shown().text);
  return [h("button", { onclick: copy }, "コピー"), h("button", { onclick: save }, "保存"), said];
}
