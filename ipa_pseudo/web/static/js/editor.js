// A text box for a listing, with line numbers and marked errors. They are drawn on a copy of the text that lies behind it.

import { h, show } from "./dom.js";
import { codeBox, setText } from "./keys.js";

export function listingEditor(onInput) {
  const copy = h("div", { class: "copy", "aria-hidden": "true" });
  const placeholder = "ここにプログラムを書くか、貼り付けます。";
  const box = codeBox({ "aria-label": "プログラム", placeholder, oninput: () => onInput(box.value) });

  function mark(diagnostics) {
    const byRow = new Map(diagnostics.toReversed().map((diagnostic) => [diagnostic.row, diagnostic]));
    show(
      copy,
      box.value.split("\n").map((text, row) => rowView(text, byRow.get(row))),
    );
  }

  function fill(text) {
    setText(box, text);
    mark([]);
  }

  return { element: h("div", { class: "editor" }, copy, box), fill, mark };
}

function rowView(text, diagnostic) {
  if (!diagnostic) return h("div", {}, text);
  const characters = [...text]; // the engine counts code points
  const piece = (start, end) => characters.slice(start, end).join("");
  const { start, end } = diagnostic;
  return h("div", { class: "faulty" }, piece(0, start), h("mark", {}, piece(start, end)), piece(end));
}
