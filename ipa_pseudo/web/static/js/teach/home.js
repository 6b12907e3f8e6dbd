// The list of a teacher's quizzes.

import { h } from "../dom.js";
import { Panel } from "../panel.js";
import { exampleForms } from "./examples.js";
import { openButton } from "./opening.js";
import { addressOf, keptQuizzes, newQuiz, titleOf } from "./records.js";

/** @import { App, View } from "../own/types.js" */
/** @import { Quiz } from "./types.js" */

const WAY = [
  ["作る", "プログラムを書いて、空欄にする所を選びます。問題として成り立つかが、その場で分かります。"],
  ["配る", "印刷、リンク、Moodle、Google フォームで配ります。A・B の版も作れます。"],
  ["採点する", "解答の表を読み込むと、実行して採点します。迷う解答は先生が決めます。"],
];

/**
 * @param {App} app
 * @param {string} remark
 * @returns {View}
 */
export function homeView({ engine, store }, remark) {
  const panel = new Panel(engine);
  const go = (/** @type {Quiz} */ quiz) => (location.hash = addressOf(quiz));

  function startFromExample() {
    go(newQuiz(store, { title: "小テストの例", problems: exampleForms().map((form) => ({ title: form.title, form })) }));
  }

  const quizzes = keptQuizzes(store);
  const element = h(
    "div",
    { class: "home teach" },
    h(
      "header",
      { class: "intro" },
      h("h1", {}, "小テストを作って、採点する"),
      h("p", {}, "問題も学生の解答も、この端末の外へは送られません。"),
    ),
    remark && h("p", { class: "caution" }, remark),
    h(
      "div",
      { class: "actions" },
      h("button", { class: "primary", onclick: () => go(newQuiz(store)) }, "新しい小テスト"),
      h("button", { onclick: startFromExample }, "例から始める"),
      openButton(panel, (contents) => go(newQuiz(store, contents))),
    ),
    panel.element,
    quizzes.length > 0 && h("ul", { class: "problems", "aria-label": "小テスト" }, quizzes.map(quizView)),
    h(
      "ol",
      { class: "teach-way" },
      WAY.map(([name, text]) => h("li", {}, h("strong", {}, name), h("p", { class: "muted" }, text))),
    ),
    h("p", { class: "muted" }, "書いたものは、このブラウザーに自動で保存されます。控えは「配る」の「ファイルに保存」で作れます。"),
  );
  return { title: "教員向け", element, destroy: () => panel.cancel() };
}

/** @param {Quiz} quiz */
function quizView(quiz) {
  const facts = `${quiz.problems.length} 問・${new Date(quiz.changed).toLocaleDateString("ja")} に更新`;
  const link = { class: "problem", href: addressOf(quiz) };
  return h("li", {}, h("a", link, h("strong", {}, titleOf(quiz)), h("span", { class: "muted" }, facts)));
}
