// A request that the reader waits for: it can be stopped, and tried again.

import { diagnosticView } from "../diagnostic.js";
import { h, show } from "../dom.js";
import { EngineError } from "../engine.js";
import { Refusal } from "./recording.js";

/** Show new content without losing the keyboard's place. */
export function replace(element, ...content) {
  const hadFocus = element.contains(document.activeElement);
  show(element, content);
  if (hadFocus) element.focus({ preventScroll: true });
}

/** Says what it is `doing` in `element` until `work(signal)` is ready for `use`. Returns a function that abandons it. */
export function load(element, doing, work, use) {
  let life;
  async function start() {
    const { signal } = (life = new AbortController());
    replace(element, lineView(doing, "止める", stop));
    try {
      const result = await work(signal);
      if (!signal.aborted) use(result, signal);
    } catch (error) {
      if (!signal.aborted) replace(element, setbackView(error, start));
    }
  }
  function stop() {
    life.abort();
    replace(element, lineView("実行を止めました。", "もう一度", start));
  }
  start();
  return () => life.abort();
}

export function setbackView(error, retry) {
  if (error instanceof Refusal) return error.diagnostics.map((each) => diagnosticView(each));
  if (error instanceof EngineError) return lineView(error.message, "もう一度", retry);
  throw error;
}

function lineView(message, label, onclick) {
  return h("p", { class: "st-loading", role: "status" }, message, h("button", { type: "button", onclick }, label));
}
