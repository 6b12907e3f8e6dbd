// The teachers' pages: `#/teach`, and for a quiz `#/teach/ID`, `…/2` (its second problem), `…/out` and `…/mark`.

import { h } from "../dom.js";
import { editView } from "./edit/view.js";
import { handOutView } from "./hand-out.js";
import { homeView } from "./home.js";
import { problemsView } from "./problems.js";
import { addressOf, isOutdated, keptQuiz, titleOf } from "./records.js";

/** @import { App, View } from "../own/types.js" */
/** @import { Quiz } from "./types.js" */

const STEPS = [
  ["", "作る"],
  ["out", "配る"],
  ["mark", "採点する"],
];

/**
 * @param {App} app
 * @param {string} rest
 * @returns {Promise<View>}
 */
export async function teachView(app, rest) {
  app.engine.start();
  const [id, page = ""] = rest.split("/");
  const quiz = keptQuiz(app.store, id);
  if (!quiz) return homeView(app, id ? "その小テストは、このブラウザーにありません。保存したファイルがあれば開いてください。" : "");
  const view = await pageView(app, quiz, page);
  // What is shown is another tab's past, and saving it would undo that tab's work.
  const unwatch = app.store.watch(() => isOutdated(app.store, quiz) && dispatchEvent(new HashChangeEvent("hashchange")));
  const destroy = () => {
    unwatch();
    view.destroy?.();
  };
  return { title: view.title, element: h("div", { class: "teach stack" }, headingOf(quiz, page), view.element), destroy };
}

/**
 * @param {App} app
 * @param {Quiz} quiz
 * @param {string} page
 * @returns {Promise<View>}
 */
async function pageView(app, quiz, page) {
  if (page === "mark") return (await import("./mark/view.js")).markView(app, quiz);
  if (page === "out") return handOutView(app, quiz);
  return quiz.problems[Number(page) - 1] ? editView(app, quiz, Number(page)) : problemsView(app, quiz);
}

/**
 * @param {Quiz} quiz
 * @param {string} page
 */
function headingOf(quiz, page) {
  const current = STEPS.some(([step]) => step === page) ? page : "";
  return h(
    "header",
    { class: "teach-heading" },
    h(
      "div",
      { class: "heading" },
      h("p", { class: "tags" }, h("a", { href: "#/teach" }, "← 小テストの一覧")),
      h("h1", {}, titleOf(quiz)),
    ),
    h(
      "nav",
      { class: "teach-steps", "aria-label": "手順" },
      STEPS.map(([step, name]) => h("a", { href: addressOf(quiz, step), "aria-current": step === current && "step" }, name)),
    ),
  );
}
