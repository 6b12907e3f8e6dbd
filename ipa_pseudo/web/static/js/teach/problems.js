// A quiz's title and its problems: their order and points, and adding more.

import { h, show } from "../dom.js";
import { addingSection } from "./adding.js";
import { checker } from "./checking.js";
import { card, field, lineBox, standingView } from "./pieces.js";
import { addressOf, forgetQuiz, saveQuiz, titleOf } from "./records.js";

/** @import { App, View } from "../own/types.js" */
/** @import { Quiz, QuizProblem } from "./types.js" */

/**
 * @param {App} app
 * @param {Quiz} quiz
 * @returns {View}
 */
export function problemsView(app, quiz) {
  const { store } = app;
  const list = h("ol", { class: "teach-problems" });
  const total = h("p", { class: "teach-total" });
  const checking = checker(app, quiz, (problem) => {
    const at = quiz.problems.indexOf(problem);
    list.children[at]?.replaceWith(rowOf(problem, at));
    showTotal();
  });
  const adding = addingSection(app, quiz, changed);

  function changed() {
    saveQuiz(store, quiz);
    draw();
  }

  function draw() {
    show(list, quiz.problems.map(rowOf));
    showTotal();
    checking.run();
  }

  function showTotal() {
    const sum = quiz.problems.flatMap(({ items, points }) => items.map((item) => points[item] ?? 1)).reduce((a, b) => a + b, 0);
    show(total, quiz.problems.length ? `${quiz.problems.length} 問・${Number(sum.toFixed(4))} 点満点` : "問題はまだありません。下から加えてください。");
  }

  /**
   * @param {QuizProblem} problem
   * @param {number} at
   */
  function rowOf(problem, at) {
    const number = `問${at + 1}`;
    /** @type {(face: string, name: string, to: number) => HTMLElement} */
    const mover = (face, name, to) =>
      h("button", { "aria-label": `${number} を${name}`, disabled: !quiz.problems[to], onclick: () => move(at, to) }, face);
    return h(
      "li",
      {},
      h(
        "div",
        { class: "teach-name" },
        h("a", { href: addressOf(quiz, at + 1) }, h("strong", {}, number), " ", titleOf(problem)),
        standingView(problem.standing),
      ),
      h("div", { class: "actions" }, problem.items.map((item) => pointsBox(problem, number, item))),
      h(
        "div",
        { class: "actions" },
        mover("↑", "上へ", at - 1),
        mover("↓", "下へ", at + 1),
        h("button", { "aria-label": `${number} を削除`, onclick: () => remove(at) }, "削除"),
      ),
    );
  }

  /** @type {(problem: QuizProblem, number: string, item: string) => HTMLElement} */
  function pointsBox(problem, number, item) {
    const label = problem.items.length > 1 ? `${item} ` : "";
    const stored = () => String(problem.points[item] ?? 1);
    const setPoints = () => {
      if (!box.validity.valid) return;
      problem.points[item] = box.valueAsNumber;
      saveQuiz(store, quiz);
      showTotal();
    };
    const limits = { type: "number", min: 0, max: 1000, step: "any", required: true };
    const onblur = () => (box.value = stored());
    const box = lineBox(stored(), setPoints, { ...limits, "aria-label": `${number} ${label}の配点`, onblur });
    return h("label", { class: "teach-points" }, label, box, "点");
  }

  /** @type {(from: number, to: number) => void} */
  function move(from, to) {
    quiz.problems.splice(to, 0, ...quiz.problems.splice(from, 1));
    changed();
    list.children[to].querySelector("a").focus();
  }

  /** @param {number} at */
  function remove(at) {
    if (!confirm(`問${at + 1}「${titleOf(quiz.problems[at])}」を削除しますか？`)) return;
    quiz.problems.splice(at, 1);
    changed();
  }

  function forget() {
    if (!confirm("この小テストを、問題と配った記録ごと削除しますか？")) return;
    forgetQuiz(store, quiz);
    location.hash = "#/teach";
  }

  /** @param {string} title */
  function rename(title) {
    quiz.title = title;
    saveQuiz(store, quiz);
    show(document.querySelector(".teach h1"), titleOf(quiz));
  }

  draw();
  const element = h(
    "div",
    { class: "stack teach-column" },
    field("小テストの題名", lineBox(quiz.title, rename, { placeholder: "第3回 配列の小テスト" })),
    card("問題と配点", list, total),
    adding.element,
    h(
      "div",
      { class: "actions teach-ends" },
      h("button", { onclick: forget }, "この小テストを削除"),
      h("a", { class: "button", href: addressOf(quiz, "out") }, "配る →"),
    ),
  );

  function destroy() {
    checking.stop();
    adding.panel.cancel();
  }

  return { title: titleOf(quiz), element, destroy };
}
