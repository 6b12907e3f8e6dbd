// The title, the statement with its figures, and the explanation.

import { h, show } from "../../dom.js";
import { base64Of } from "../files.js";
import { card, field, filesButton } from "../pieces.js";

/** @import { Editing } from "./editing.js" */

// A browser keeps about 5 MB for a site, so a photograph is made smaller.
const KEPT_AS_IS_BYTES = 150_000;
const LONGEST_SIDE = 1000;
/** @type {Record<string, string>} */
const SUFFIXES = { "image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "image/webp": "webp" };

/**
 * @param {Editing} editing
 * @param {Record<string, string>} figures Changed in place.
 */
export function proseSection(editing, figures) {
  const { form } = editing;
  const statement = editing.lines("statement", 4, "プログラムが何をするものかを書きます。なくても構いません。");
  const list = h("span", { class: "actions" });
  const said = h("p", { class: "muted", role: "status" });
  const task = h("input", { type: "checkbox", checked: form.adds_task, onchange: () => editing.type({ adds_task: task.checked }) });

  /** @param {string} text */
  function restate(text) {
    statement.value = text;
    editing.type({ statement: text });
    draw();
  }

  /** @param {File[]} files */
  async function add(files) {
    show(said);
    for (const file of files) {
      const image = await fitted(file).catch(() => null);
      if (!image) return show(said, `「${file.name}」は、画像として読めません。PNG か JPEG にしてください。`);
      let number = 1;
      while (Object.keys(figures).some((name) => name.startsWith(`zu${number}.`))) number++;
      const name = `zu${number}.${SUFFIXES[image.type]}`;
      figures[name] = await base64Of(image);
      restate(`${form.statement.trimEnd()}\n\n![図${number}](${name})\n`.trimStart());
    }
  }

  /** @param {string} name */
  function remove(name) {
    delete figures[name];
    restate(form.statement.replace(/\n*!\[[^\]]*\]\(([^)]*)\)/g, (whole, address) => (address === name ? "" : whole)));
  }

  function draw() {
    show(list, Object.keys(figures).map((name) => h("button", { onclick: () => remove(name) }, `${name} を外す`)));
  }

  const element = card(
    "問題文と解説",
    field("題名", editing.line("title")),
    field("問題文", statement, "Markdown が使えます。"),
    h("label", {}, task, " 問いの文（「…を答えよ。」）を自動で続ける"),
    h("div", { class: "actions" }, filesButton("図を加える", Object.keys(SUFFIXES).join(), add), list),
    said,
    field("解説", editing.lines("explanation", 2, "正解と一緒に表示されます。なくても構いません。")),
  );
  element.classList.add("teach-prose");
  return { element, draw };
}

/**
 * Rejects unless it is an image.
 * @param {File} file
 * @returns {Promise<Blob>}
 */
async function fitted(file) {
  const image = await createImageBitmap(file);
  if (file.size <= KEPT_AS_IS_BYTES && file.type in SUFFIXES) return file;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(Math.ceil(image.width * scale), Math.ceil(image.height * scale));
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
}
