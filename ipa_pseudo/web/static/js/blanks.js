// The boxes of a listing's blanks. A label may have several, and they all show the same answer and the same mark.

import { h, show } from "./dom.js";
import { codeBox, setText } from "./keys.js";
import { markView } from "./verdict.js";

export class Blanks {
  #boxes = [];
  #onInput;

  /** Without `onInput(label, text)`, the boxes only show the answers that they are given. */
  constructor(onInput) {
    this.#onInput = onInput;
  }

  box(label) {
    const oninput = ({ target }) => this.#onInput(label, target.value);
    const input =
      this.#onInput && codeBox({ rows: 1, cols: 1, enterkeyhint: "go", "aria-label": `空欄 ${label}`, oninput });
    // The copy of the answer is what gives the box its size.
    const copy = h("span", { class: "copy", "aria-hidden": input && "true" });
    const mark = h("span");
    const frame = h(
      "span",
      { class: "frame" },
      h("span", { class: "label" }, label),
      h("span", { class: "answer" }, copy, input),
    );
    const element = h("span", { class: "gap", "data-label": label }, frame, mark);
    this.#boxes.push({ label, element, input, copy, mark });
    return element;
  }

  /** Underlines the answers that the engine could not read. */
  underline(mistakes) {
    for (const { label, element } of this.#boxes)
      element.classList.toggle("faulty", mistakes.some(({ blank }) => blank === label));
  }

  fill(fills) {
    for (const { label, input, copy } of this.#boxes) {
      if (input) setText(input, fills[label] ?? "");
      show(copy, fills[label] ?? "", " ");
    }
  }

  /** Shows a verdict's marks, or with none takes them away. */
  mark(verdict) {
    for (const { label, element, input, mark } of this.#boxes) {
      const result = verdict?.blanks[label]?.verdict;
      element.dataset.mark = result ?? "";
      input?.setAttribute("aria-invalid", result === "wrong" || result === "invalid");
      show(mark, result && markView(result, verdict.alternatives.includes(label)));
    }
  }
}
