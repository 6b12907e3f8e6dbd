// How a run ends, in words that claim no more than is known: a run that is out of steps may only be a long one.

import { diagnosticView } from "./diagnostic.js";
import { h } from "./dom.js";

/**
 * @typedef {{ kind: string, listing_line: number | null }} Diagnostic
 * @typedef {{ error: Diagnostic | null, steps: number }} Outcome
 */

const USUAL_LIMIT = 5_000_000;

/**
 * A run that stopped short of its limit was seen to repeat itself, and is known to be endless.
 * @param {Outcome} outcome
 */
export const isOutOfSteps = ({ error, steps }, limit = USUAL_LIMIT) => error?.kind === "step-limit" && steps >= limit;

/**
 * What stopped a run, if anything did.
 * @param {Outcome} outcome
 */
export function stopView(outcome, limit = USUAL_LIMIT) {
  const { error } = outcome;
  if (!isOutOfSteps(outcome, limit)) return error && diagnosticView(error);
  const place = error?.listing_line ? `（${error.listing_line} 行目）` : "";
  return h(
    "div",
    { class: "diagnostic warning" },
    h("strong", {}, `上限に達したので、途中で止めました${place}`),
    h("p", {}, `繰返しと呼出しが ${limit.toLocaleString("ja-JP")} 回を超えました。時間のかかる計算なのか、いつまでも続くのかは分かりません。`),
    h("p", {}, "ヒント: 入力を小さくして試してください。それでも上限に達するなら、繰返しや再帰を終える条件を確かめてください。"),
  );
}
