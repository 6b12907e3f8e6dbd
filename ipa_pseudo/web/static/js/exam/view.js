// The mock exam. `#/exam` is wherever the latest one stands, `#/exam/new` the next, and `#/exam/3[/step]` a review.

import { failureView } from "../diagnostic.js";
import { h, show } from "../dom.js";
import { Panel } from "../panel.js";
import { deskView } from "./desk.js";
import { ownLabel, problemOf, wholeProblems } from "./paper.js";
import { isCounted, resultView } from "./result.js";
import { reviewView } from "./review.js";
import { Sitting } from "./sitting.js";

/** @import { App } from "./paper.js" */
/** @import { Item, Result, Saved } from "./sitting.js" */
/** @typedef {{ element: HTMLElement, destroy?: () => void }} Part */

const TITLE = "模擬試験";
const SEEDS = 2 ** 31;
const STALE = "問題が更新されています。ページを読み込み直してから始めてください。";
const NOT_LOADED = "問題を読み込めませんでした。通信の状態を確かめて、もう一度試してください。解答は残っています。";
const CHANGED = "この問題は、出題した後で変わりました。受験したときの解答には、今の正解や解説を使えません。";
const RULES = [
  "基本情報技術者試験の科目B にならい、基本要素、データ構造及びアルゴリズム、諸分野への適用の順に出題します。",
  "正誤は、提出するまで分かりません。時間になると、そのまま提出されます。",
  "ページを閉じても解答は残りますが、時計は止まりません。",
];

/**
 * @param {App} app
 * @param {string} rest What follows `#/exam/` in the address, decoded.
 * @returns {import("../own/types.js").View}
 */
export function examView(app, rest) {
  const sitting = new Sitting(app.store);
  const element = h("div");
  /** @type {Part | undefined} */
  let part;
  let turn = 0;

  function destroy() {
    turn++;
    const leaving = part;
    part = undefined;
    leaving?.destroy?.();
  }

  /** Shows whatever the saved exam now calls for. */
  async function proceed() {
    destroy();
    const own = turn;
    const make = await nextPart().catch(() => () => framed(TITLE, failureView(NOT_LOADED), retry(proceed)));
    if (own !== turn) return;
    part = make();
    show(element, part.element);
    scrollTo(0, 0);
  }

  /** Loads what it needs, but starts nothing: the candidate may have left meanwhile. @returns {Promise<() => Part>} */
  async function nextPart() {
    if (!sitting.millisecondsLeft) sitting.handIn();
    const { saved } = sitting;
    if (!saved || (saved.result && rest === "new")) return () => startView(app, saved, begin);
    if (!saved.handed_in) {
      const problems = await wholeProblems(app, saved.items);
      return () => deskView(app, sitting, problems, goHome);
    }
    const { result } = saved;
    if (!result) return () => markingView(app, sitting, saved, goHome);
    const place = parseInt(rest) - 1;
    const [item, mark] = [saved.items[place], result.marks[place]];
    if (!mark || !isCounted(mark)) return () => framed(`${TITLE}の結果`, resultView(saved, result));
    await app.release?.refresh();
    const [problem] = await wholeProblems(app, [item]);
    return () => {
      const review = problem && reviewView(app, { problem, item, mark }, rest.endsWith("/step"));
      const back = h("p", { class: "tags" }, h("a", { href: "#/exam" }, "← 模擬試験の結果"));
      const heading = h("header", { class: "heading" }, back, h("h1", {}, `問${place + 1} ${mark.title}`));
      const body = review?.element ?? h("p", { class: "caution" }, CHANGED);
      return { element: h("article", { class: "stack" }, heading, body), destroy: review?.destroy };
    };
  }

  /** @param {{ items: Item[], minutes: number }} exam */
  function begin(exam) {
    sitting.start(exam);
    app.store.persist();
    goHome();
  }

  /** So that a reload after the exam shows its result, whatever address it was begun at. */
  function goHome() {
    rest = "";
    history.replaceState(null, "", "#/exam");
    proceed();
  }

  proceed();
  return { title: TITLE, element, destroy };
}

/** The clock starts only when every question is here.
 * @param {App} app @param {Saved | undefined} last @param {(exam: any) => void} begin @returns {Part} */
function startView(app, last, begin) {
  const panel = new Panel(app.engine);
  const request = { op: "exam", seed: Math.floor(Math.random() * SEEDS), last: last?.items.map(({ name }) => name) };
  let isShown = true;

  /** @param {{ items: Item[], minutes: number, notices: string[] }} exam */
  function offer(exam) {
    if (!exam.items.every((item) => problemOf(app, item))) return failureView(STALE);
    const start = () =>
      wholeProblems(app, exam.items).then(
        () => isShown && begin(exam),
        () => panel.show(failureView(NOT_LOADED), retry(compose)),
      );
    return [
      h("h2", { class: "exam-score" }, `${exam.items.length} 問、${exam.minutes} 分`),
      exam.notices.map((notice) => h("p", { class: "caution" }, notice)),
      h("div", { class: "actions" }, h("button", { class: "primary", onclick: start }, "試験を始める")),
    ];
  }

  async function compose() {
    if (!(await panel.ask(request, "問題を選んでいます…", offer))) panel.element.append(retry(compose));
  }

  compose();
  const rules = h("ul", {}, RULES.map((rule) => h("li", {}, rule)));
  const replaced = last && h("p", { class: "muted" }, "始めると、", h("a", { href: "#/exam" }, "前回の結果"), "の表は消えます。問題ごとの記録は残ります。");
  const { element } = framed(TITLE, h("section", { class: "card stack" }, rules, panel.element, replaced));

  function destroy() {
    isShown = false;
    panel.cancel();
  }

  return { element, destroy };
}

/** @param {App} app @param {Sitting} sitting @param {Saved} saved @param {() => void} onMarked @returns {Part} */
function markingView(app, sitting, { items, started }, onMarked) {
  const panel = new Panel(app.engine);
  let isShown = true;

  async function mark() {
    await app.release?.refresh();
    if (!isShown) return;
    const outdated = items.filter((item) => !problemOf(app, item)).map(({ name }) => name);
    const reply = await panel.ask({ op: "exam-result", items, outdated }, "採点しています…", () => null);
    if (!reply?.marks) return panel.element.append(retry(mark));
    const { marks, total, fields, topics } = /** @type {Result} */ (reply);
    sitting.finish(started, { marks, total, fields, topics }, (item, seen) => ownLabel(app, item, seen));
    onMarked();
  }

  function destroy() {
    isShown = false;
    panel.cancel();
  }

  mark();
  return { ...framed(TITLE, h("p", {}, "解答を提出しました。"), panel.element), destroy };
}

/** @param {string} title @param {unknown[]} children @returns {Part} */
function framed(title, ...children) {
  const back = h("p", { class: "tags" }, h("a", { href: "#/" }, "← 問題の一覧"));
  return { element: h("article", { class: "stack exam" }, h("header", { class: "heading" }, back, h("h1", {}, title)), children) };
}

/** @param {() => unknown} onclick */
function retry(onclick) {
  return h("div", { class: "actions" }, h("button", { onclick }, "もう一度試す"));
}
