// What the thumb reaches: the question and its answers, the reason for a slip, or the result.

import { diagnosticView } from "../diagnostic.js";
import { h } from "../dom.js";

/** @import { Exercise, Prediction } from "./types.js" */
/** @import { Progress } from "./progress.js" */
/** @typedef {{ answer: (offer: number) => void, carryOn: () => void, again: () => void, another: () => void }} Actions */

const DOUBLE_CLICK_MILLISECONDS = 300;

/**
 * @param {Exercise} exercise
 * @param {Progress} progress
 * @param {Actions} actions
 */
export function dockView(exercise, { current, answered, isPaused }, actions) {
  const last = answered.at(-1);
  if (!current) return resultView(exercise, answered, actions);
  if (isPaused && last) return slipView(last, actions);
  return [last?.isRight && h("p", { class: "right" }, "○ ", last.offer.text), questionView(current, actions)];
}

/**
 * It never says how many are left, which would tell when a loop ends.
 * @param {Prediction} prediction
 * @param {Actions} actions
 */
function questionView({ kind, clause, variables, prompt, offers }, { answer }) {
  const values = Object.entries(variables).map(([name, text]) =>
    h("code", { class: text.startsWith("#") && "linked" }, `${name} = ${text}`),
  );
  return [
    h("p", { class: "clause" }, clause),
    values.length > 0 && h("p", { class: "values" }, values),
    h("h2", {}, prompt),
    h(
      "div",
      { class: `answers ${kind}` },
      offers.map(({ text }, at) => button(text, () => answer(at))),
    ),
  ];
}

/**
 * @param {Progress["answered"][number]} slip
 * @param {Actions} actions
 */
function slipView({ prediction, offer }, { carryOn }) {
  return [
    h("p", { class: "clause" }, prediction.clause),
    h("h2", { class: "wrong" }, `× 「${offer.text}」ではありません`),
    offer.slip && h("p", {}, offer.slip),
    h("p", { class: "reason" }, prediction.reason),
    h("div", { class: "answers" }, button("続ける", carryOn, "primary")),
  ];
}

/**
 * @param {Exercise} exercise
 * @param {Progress["answered"]} answered
 * @param {Actions} actions
 */
function resultView({ ending, error }, answered, { again, another }) {
  const right = answered.filter(({ isRight }) => isRight).length;
  return [
    h("h2", {}, `${answered.length} 問中 ${right} 問正解`),
    ending.map((sentence) => h("p", {}, sentence)),
    error && diagnosticView(error),
    h("div", { class: "answers value" }, button("同じ入力でもう一度", again), button("別の入力で", another, "primary")),
  ];
}

/**
 * The second half of a double click would land on the next question's button.
 * @param {string} text
 * @param {() => void} act
 * @param {string} [style]
 */
function button(text, act, style) {
  const onclick = (/** @type {MouseEvent} */ { detail, timeStamp }) => {
    if (detail < 2 || timeStamp - shown > DOUBLE_CLICK_MILLISECONDS) act();
  };
  const shown = performance.now();
  return h("button", { class: style, onclick }, h("span", {}, text));
}
