// A text box for a listing, with line numbers, colours and marked errors. They are drawn on a copy of the text that
// lies behind it, so typing, the IME and undo stay the browser's own.

import { briefView } from "./diagnostic.js";
import { h, show } from "./dom.js";
import { BLOCKS, newLine, withBlock, withFunction } from "./indent.js";
import { codeBox, insert, keyButton, setText } from "./keys.js";
import { markedText } from "./listing.js";
import { carried, painted } from "./marks.js";

/** `onInput(text, isConverting)`: an IME that is converting rewrites all that it has typed so far. */
export function listingEditor(onInput) {
  let text = "";
  let marks = [];
  let colours = [];
  let mistakes = [];
  let isConverting = false;
  let isEditing = false;
  const copy = h("div", { class: "copy", "aria-hidden": "true" });
  const note = h("div", { class: "note", "aria-hidden": "true" });
  const box = codeBox({
    "aria-label": "プログラム",
    placeholder: "ここにプログラムを書くか、貼り付けます。",
    oninput: ({ isComposing }) => {
      if (!isEditing) onInput(box.value, isConverting);
      isConverting = isComposing;
    },
    // Unlike keydown, this tells a new line from the Enter that ends a composition, on every phone.
    onbeforeinput: (event) => {
      if (event.inputType !== "insertLineBreak" || event.isComposing || isEditing) return;
      event.preventDefault();
      apply(newLine(box.value, box.selectionStart, box.selectionEnd));
    },
    oncompositionstart: () => element.classList.add("composing"),
    oncompositionend: () => {
      isConverting = false;
      element.classList.remove("composing");
    },
    onclick: explain,
    onkeyup: explain,
  });
  const element = h("div", { class: "editor" }, copy, box);

  function apply({ start, end, text, select }) {
    box.focus();
    box.setSelectionRange(start, end);
    isEditing = true; // a browser may make several inputs of one insertion
    insert(box, text);
    isEditing = false;
    if (select) box.setSelectionRange(...select);
    onInput(box.value, false);
  }

  function draw() {
    let end = -1;
    const rows = text.split("\n").map((row) => {
      const own = marks.slice(end + 1, (end += 1 + [...row].length) + 1);
      return h("div", { class: own.some((mark) => mark.includes("mistake")) && "faulty" }, markedText(row, own));
    });
    show(copy, rows);
    explain();
  }

  /** A phone has no hover, and the list of mistakes may be far below, so the caret's own is shown by the keys. */
  function explain() {
    const row = box.value.slice(0, box.selectionStart).split("\n").length - 1;
    const mistake = document.activeElement === box && mistakes.find((each) => each.row === row);
    show(note, mistake && briefView(mistake));
  }

  function mark(diagnostics, found = colours) {
    [mistakes, colours] = [diagnostics, found];
    marks = text.split("\n").flatMap((line, row) => {
      const underlines = mistakes.filter((each) => each.row === row).map((each) => underline(line, each));
      return painted(`${line}\n`, [...(colours[row] ?? []), ...underlines]);
    });
    marks.pop();
    draw();
  }

  function fill(next) {
    setText(box, next);
    [marks, text, mistakes] = [carried(marks, text, box.value), box.value, []];
    draw();
  }

  function goTo({ row, start }) {
    const rows = text.split("\n");
    const at = [...rows.slice(0, row), [...rows[row]].slice(0, start).join("")].join("\n").length;
    box.setSelectionRange(at, at);
    box.focus({ preventScroll: true });
    copy.children[row].scrollIntoView({ block: "center" });
    explain();
  }

  const blockKey = ([word, block]) =>
    keyButton(word, `${word} を挿入`, () => apply(withBlock(block, box.value, box.selectionStart, box.selectionEnd)));
  const keys = h(
    "div",
    { class: "keys blocks", role: "group", "aria-label": "ひな形の挿入" },
    Object.entries(BLOCKS).map(blockKey),
    keyButton("関数", "関数を挿入", () => apply(withFunction(box.value))),
    keyButton("戻す", "元に戻す", () => document.execCommand("undo")),
  );
  const clear = () => apply({ start: 0, end: box.value.length, text: "" });
  return { element, keys, note, fill, mark, goTo, clear };
}

/** Something that is missing has no width, so the character before it is marked. */
function underline(line, { start, end }) {
  const first = Math.max(Math.min(start, [...line].length - 1), 0);
  return [first, Math.max(end, first + 1), "mistake"];
}
