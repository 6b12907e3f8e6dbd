// A view that has to wait for the engine before it knows what to show.

import { h, show } from "../dom.js";
import { TO_LIST } from "../history/course.js";
import { Panel } from "../panel.js";

/** @import { App, View } from "../own/types.js" */
/** @typedef {() => Omit<View, "title">} Opener It is called only if the reader is still there. */

/**
 * @param {App} app
 * @param {string} title
 * @param {string} doing
 * @param {(signal: AbortSignal, again: () => void) => Promise<Opener>} prepare
 * @returns {View}
 */
export function pendingView(app, title, doing, prepare) {
  const panel = new Panel(app.engine);
  const element = h("div");
  /** @type {ReturnType<Opener> | undefined} */
  let view;

  async function start() {
    show(element, panel.element);
    const open = await panel.wait(doing, (/** @type {AbortSignal} */ signal) => prepare(signal, start));
    if (!open) return element.append(h("div", { class: "actions" }, h("button", { onclick: start }, "もう一度試す")));
    view = open();
    show(element, view?.element);
  }

  function destroy() {
    panel.cancel();
    view?.destroy?.();
  }

  start();
  return { title, element, destroy };
}

/**
 * In place of a question.
 * @param {string} title
 * @param {unknown} content
 * @returns {Opener}
 */
export function deadEnd(title, content, back = TO_LIST) {
  const link = h("p", { class: "tags" }, h("a", { href: back.href }, `← ${back.label}`));
  const heading = h("header", { class: "heading" }, link, h("h1", {}, title));
  return () => ({ element: h("div", { class: "stack drill" }, heading, content) });
}
