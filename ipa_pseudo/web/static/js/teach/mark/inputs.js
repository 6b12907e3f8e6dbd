// What the teacher brings: the sheet, the roster, and word of which handout the class answered.

import { h } from "../../dom.js";
import { fileButton } from "../../file-button.js";
import { AS_IT_STANDS } from "./decisions.js";

/** @import { Handout } from "../types.js" */
/** @import { Upload } from "./types.js" */

const SHEETS = ".csv,.tsv,.txt,.xlsx";
const PASTE = "コピーしたセルを貼り付ける";

/**
 * @param {Handout[]} handouts
 * @param {string} meant
 * @param {(meant: string) => void} onChoice
 */
export function handoutChoice(handouts, meant, onChoice) {
  const when = new Intl.DateTimeFormat("ja", { dateStyle: "medium", timeStyle: "short" });
  const options = [
    ...(meant ? [] : [["", "選んでください"]]),
    ...handouts.map(({ at, name }) => [String(at), `${when.format(at)} ${name}`]),
    [AS_IT_STANDS, "配ったものではなく、今の内容"],
  ];
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { "data-key": "handout", onchange: () => onChoice(select.value) },
    options.map(([value, text]) => h("option", { value, selected: value === meant }, text)),
  );
  return h("label", { class: "field" }, "学生が解いたもの", select);
}

/** @param {{ onSheet: (file: File) => void, onRoster: (file: File) => void, onEmptySheet: () => void }} actions */
export function dropZone({ onSheet, onRoster, onEmptySheet }) {
  /** @param {ClipboardEvent} event */
  function onpaste(event) {
    event.preventDefault(); // a browser saves what a box holds, to restore the tab
    const cells = event.clipboardData?.getData("text/plain");
    const file = cells ? new File([cells], "貼り付けた表") : event.clipboardData?.files[0];
    if (file) onSheet(file);
  }

  return h(
    "div",
    { class: "mk-drop stack" },
    h("strong", {}, "答案の表（CSV か xlsx）を、ここにドロップ"),
    h(
      "div",
      { class: "actions" },
      fileButton("答案の表を選ぶ", SHEETS, onSheet),
      fileButton("名簿を選ぶ", SHEETS, onRoster),
      h("button", { onclick: onEmptySheet }, "空の解答表をダウンロード"),
    ),
    h("input", { "aria-label": PASTE, placeholder: `${PASTE}（見出しごと）`, autocomplete: "off", onpaste }),
    h("p", { class: "muted" }, "答案と名簿は、この端末の外へは送られず、ブラウザーにも残りません。裁定と訂正だけを保存します。"),
  );
}

/**
 * @param {string} what
 * @param {Upload | undefined} file
 * @param {() => void} onclick
 */
export function openFile(what, file, onclick) {
  return file && h("li", {}, h("span", {}, `${what}: ${file.name}`), h("button", { onclick }, `${what}を閉じる`));
}

/**
 * @param {HTMLElement} target
 * @param {(files: File[]) => void} onFiles
 */
export function acceptDrops(target, onFiles) {
  target.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("dragging");
  });
  target.addEventListener("dragleave", () => target.classList.remove("dragging"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("dragging");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
}
