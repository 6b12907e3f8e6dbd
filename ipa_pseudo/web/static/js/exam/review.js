// One question after the exam: as it was set, with its verdict, the stepper and the explanation.

import { h } from "../dom.js";
import { History } from "../history/history.js";
import { proseView } from "../listing.js";
import { Panel } from "../panel.js";
import { stepperSection } from "../running.js";
import { verdictView } from "../verdict.js";
import { paperView } from "./paper.js";

/** @import { App, Whole } from "./paper.js" */
/** @import { Item, Mark } from "./sitting.js" */
/** @typedef {{ verdict: any, explanation: string, traced: string }} Review */

/**
 * @param {App} app
 * @param {{ problem: Whole, item: Item, mark: Mark }} question
 * @param {boolean} opensStepper
 */
export function reviewView(app, { problem, item, mark }, opensStepper) {
  const panel = new Panel(app.engine);
  const stepper = stepperSection(app.engine);
  const paper = paperView(app, problem, item, () => {});
  paper.element.querySelector("fieldset")?.setAttribute("disabled", "");

  /** At the input and the step where the answer goes wrong, if it does. @param {Review} review */
  function step({ verdict, traced }) {
    const example = verdict?.counterexample;
    const request = { problem: item.name, choice: traced, input: example?.replay };
    stepper.open(request, example?.divergence ?? { step: example?.focus?.step });
  }

  /** @param {Review} review */
  function render(review) {
    const { verdict, explanation } = review;
    new History(app.store).add(item, { kind: "key" });
    const onStep = () => step(review);
    return [
      verdict && verdictView(verdict, { onStep, onItem: null, actions: null, hints: null }),
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, `正解: ${mark.answer}（あなたの解答: ${mark.choice || "なし"}）`),
        explanation && proseView(explanation),
        !verdict?.counterexample && h("div", { class: "actions" }, h("button", { onclick: onStep }, "ステップ実行")),
      ),
    ];
  }

  panel.ask({ op: "exam-review", item }, "読み込んでいます…", render).then((review) => {
    if (opensStepper && review?.traced) step(review);
  });

  function destroy() {
    panel.cancel();
    stepper.destroy();
  }

  return { element: h("div", { class: "stack" }, paper.element, panel.element, stepper.element), destroy };
}
