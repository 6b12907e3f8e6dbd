// The notice on a run that is longer than its recording: how much is shown, and what becomes of the rest.

import { h, show } from "../dom.js";
import { isOutOfSteps, stopView } from "../fate.js";
import { clipped, count } from "./values.js";
import { load } from "./waiting.js";

/** @typedef {import("../fate.js").Outcome & { values: string[] }} Outcome */

/**
 * `follow` runs the program to its end, unwatched and so far faster, while the reader is already stepping.
 * @param {{ steps: number, ask: (fields: object, signal: AbortSignal) => Promise<Outcome> }} recording
 */
export function cutView(recording) {
  const rest = h("div");
  const span = h("p", {}, `実行が長いので、最初の ${count(recording.steps)} ステップだけを表示します。`);
  return {
    element: h("div", { class: "st-notice st-cut" }, span, rest),
    /** @param {AbortSignal} life */
    follow(life) {
      const abandon = load(
        rest,
        "この先どうなるかを調べています…",
        (/** @type {AbortSignal} */ signal) => recording.ask({ op: "run" }, signal),
        (/** @type {Outcome} */ outcome) => show(rest, restView(outcome)),
      );
      life.addEventListener("abort", abandon);
    },
  };
}

/** @param {Outcome} outcome */
function restView(outcome) {
  // Folded, because it finds no fault and would push the controls off a phone's screen.
  if (isOutOfSteps(outcome)) {
    const place = outcome.error?.listing_line ? `（${outcome.error.listing_line} 行目）` : "";
    return h("details", {}, h("summary", {}, `続きは、実行の上限に達します${place}`), stopView(outcome));
  }
  if (outcome.error) return [h("p", {}, "続きを実行すると、次のようになります。"), stopView(outcome)];
  const result = outcome.values.length > 0 && ["結果は ", h("code", {}, clipped(outcome.values.join(", "), 200)), " です。"];
  return h("p", {}, "続きを実行すると、最後まで進んで終わります。", result);
}
