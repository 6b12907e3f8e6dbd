// Between a miss and the key: hints that open one at a time.

import { h, show } from "../dom.js";

/** In the order in which they open. A hint's number in the history is its place here, from 1. */
export const HINTS = ["どこが違うか", "間違う入力", "食い違う所"];

/**
 * @typedef {object} Taking
 * @property {number} taken The hints up to this number are open from the start.
 * @property {(hint: number) => void} onHint
 * @property {() => void} onKey
 */

/**
 * @param {unknown[]} contents What each of `HINTS` shows. One that has nothing to show is passed over.
 * @param {Taking} taking
 * @returns {HTMLElement}
 */
export function hintsView(contents, { taken, onHint, onKey }) {
  const hints = contents.flatMap((content, at) => {
    const element = h("div", { class: "stack hint", role: "group", "aria-label": HINTS[at], tabindex: -1 }, content);
    return content ? [{ number: at + 1, element }] : [];
  });
  const actions = h("div", { class: "actions" });

  /** @param {number} opened */
  function update(opened) {
    for (const { number, element } of hints) element.hidden = number > opened;
    const closed = hints.filter(({ number }) => number > opened);
    if (!closed.length) return show(actions, h("button", { onclick: onKey }, "正解を見る"));

    /** @param {number} number */
    const openTo = (number) => () => {
      onHint(number);
      update(number);
      closed[0].element.focus();
    };
    const [{ number: next }] = closed;
    show(
      actions,
      h("button", { class: "primary", onclick: openTo(next) }, `ヒント: ${HINTS[next - 1]}`),
      closed.length > 1 && h("button", { onclick: openTo(HINTS.length) }, "ヒントを全て見る"),
    );
  }

  update(taken);
  return h(
    "div",
    { class: "stack" },
    hints.map(({ element }) => element),
    actions,
  );
}
