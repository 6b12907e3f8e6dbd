// Getting a quiz to its class: on paper, in Moodle or Forms, by link, or as files.

import { h, show } from "../dom.js";
import { Panel } from "../panel.js";
import { share } from "../playground.js";
import { checker } from "./checking.js";
import { printPage, saveFile } from "./files.js";
import { card, field, picker } from "./pieces.js";
import { addressOf, saveQuiz, titleOf } from "./records.js";

/** @import { App, View } from "../own/types.js" */
/** @import { Handout, Quiz, QuizProblem } from "./types.js" */
/** @typedef {{ name: string, content: string }} Made */

const VERSIONS = { 1: "1（全員同じ）", 2: "2（A・B）", 3: "3（A～C）", 4: "4（A～D）" };
const FORMATS = [
  [".html", "印刷用の問題と正解", "印刷"],
  [".xml", "Moodle 用のファイル", "Moodle"],
  [".gs", "Google フォーム用のスクリプト", "Google フォーム"],
];
const NEXT_STEPS = {
  ".html": "名前が -key で終わる方は、先生用の正解です。",
  ".xml": "Moodle の問題バンクの「インポート」で、「Moodle XML フォーマット」として読み込みます。",
  ".gs": "script.google.com の新しいプロジェクトに中身を貼り付けて実行すると、フォームができます。",
};
const HOLDS_THE_KEY = "リンクには正解と解説も入っていて、開いた人は見られます。成績を付ける試験ではなく、練習に使ってください。";
const LONG = "図が入っているのでリンクが長く、メールやチャットでは途中で切れることがあります。";

/**
 * @param {App} app
 * @param {Quiz} quiz
 * @returns {View}
 */
export function handOutView(app, quiz) {
  const { engine, store } = app;
  const [exporting, linking, saving] = [new Panel(engine), new Panel(engine), new Panel(engine)];
  const faults = h("div", { class: "stack" });
  const handouts = h("div", { class: "stack" });
  const checking = checker(app, quiz, showFaults);
  const versions = picker(VERSIONS, String(quiz.handouts.at(-1)?.versions ?? 1), varied);
  const shuffleOnly = h("input", { type: "checkbox", onchange: varied });
  const shuffling = h("label", { hidden: versions.value === "1" }, shuffleOnly, " 入力の値は変えず、選択肢の順だけを変える");
  const flowcharts = h("input", { type: "checkbox", onchange: () => exporting.outdate() });

  function varied() {
    shuffling.hidden = versions.value === "1";
    exporting.outdate();
  }

  function showHandouts() {
    const none = h("p", { class: "muted" }, "まだありません。上で印刷か保存をすると、その内容が記録されます。");
    show(handouts, quiz.handouts.length ? quiz.handouts.map(handoutView) : none);
  }

  /** @param {Handout} handout */
  function handoutView(handout) {
    const name = `${new Date(handout.at).toLocaleString("ja", { dateStyle: "short", timeStyle: "short" })} ${handout.name}`;
    const forget = () => {
      if (!confirm(`「${name}」の記録を消しますか？ 配った後なら、その答案を正しく採点できなくなります。`)) return;
      keepHandouts(quiz.handouts.filter((each) => each !== handout));
    };
    const remove = h("button", { "aria-label": `${name} の記録を消す`, onclick: forget }, "消す");
    return h("div", { class: "teach-made" }, h("span", {}, name), remove);
  }

  /** @param {Handout[]} kept */
  function keepHandouts(kept) {
    quiz.handouts = kept;
    saveQuiz(store, quiz);
    showHandouts();
  }

  function showFaults() {
    const notices = quiz.problems.map(({ standing }, at) => {
      const link = h("a", { href: addressOf(quiz, at + 1) }, `問${at + 1}`);
      return standing === "unsound" && h("p", { class: "caution" }, link, " に直す所があります。このまま配ると、採点を誤ることがあります。");
    });
    show(faults, notices);
  }

  /** @type {(suffix: string, medium: string) => Promise<void>} */
  async function make(suffix, medium) {
    const varying = { versions: Number(versions.value), shuffle_only: shuffleOnly.checked };
    const request = { op: "teach-export", quiz: { ...quiz, handouts: [] }, suffix, flowcharts: flowcharts.checked, ...varying };
    await exporting.ask(request, "作っています…", (/** @type {any} */ reply) => [
      reply.ways.map((/** @type {string} */ text) => h("p", { class: "muted" }, text)),
      reply.remarks.map((/** @type {string} */ text) => h("p", { class: "caution" }, text)),
      reply.files.map((/** @type {Made} */ file) => madeView(file, () => keepRecord(reply, medium))),
      h("p", { class: "muted" }, NEXT_STEPS[/** @type {".xml"} */ (suffix)]),
    ]);
  }

  /** @type {(made: { record: string, labels: string[] }, medium: string) => void} */
  function keepRecord({ record, labels }, medium) {
    const name = labels.length > 1 ? `${medium}（${labels.join("・")}）` : medium;
    const others = quiz.handouts.filter((each) => each.record !== record);
    keepHandouts([...others, { at: Date.now(), name, versions: labels.length, record }]);
  }

  /** @param {QuizProblem} draft */
  async function shareLink(draft) {
    const reply = await linking.ask({ op: "teach-link", draft }, "リンクを作っています…", () => []);
    if (reply?.texts) share(linking, reply.texts, "question", HOLDS_THE_KEY + (reply.has_figures ? LONG : ""));
  }

  async function save() {
    const reply = await saving.ask({ op: "teach-files", quiz }, "まとめています…", () => []);
    if (reply?.file) saveFile(reply.file.name, reply.file.content);
  }

  showFaults();
  showHandouts();
  checking.run();
  const element = h(
    "div",
    { class: "stack teach-column" },
    faults,
    card(
      "試験として配る",
      field("版の数", versions, "版ごとに、入力の値や選択肢の順が変わります。"),
      shuffling,
      h("label", {}, flowcharts, " 印刷用の問題に流れ図を付ける"),
      h(
        "div",
        { class: "actions" },
        FORMATS.map(([suffix, name, medium], at) => h("button", { class: !at && "primary", onclick: () => make(suffix, medium) }, name)),
      ),
      exporting.element,
    ),
    card("配った記録", handouts, h("p", { class: "muted" }, "後で問題を書き換えても、採点には、配ったときの内容が使われます。")),
    card(
      "練習用のリンクで配る",
      h("p", { class: "muted" }, "開くとすぐに解けて、その場で採点されます。リンクには正解も入ります。"),
      h(
        "div",
        { class: "actions" },
        quiz.problems.map((problem, at) => h("button", { title: titleOf(problem), onclick: () => shareLink(problem) }, `問${at + 1} のリンク`)),
      ),
      linking.element,
    ),
    card(
      "控えを残す",
      h("p", { class: "muted" }, "問題、図、配点、配った記録を、一つの zip ファイルにします。ほかの端末でも「ファイルを開く」で続きができます。"),
      h("div", { class: "actions" }, h("button", { onclick: save }, "ファイルに保存")),
      saving.element,
    ),
  );

  function destroy() {
    checking.stop();
    for (const panel of [exporting, linking, saving]) panel.cancel();
  }

  return { title: `配る: ${titleOf(quiz)}`, element, destroy };
}

/**
 * @param {Made} file
 * @param {() => void} onTaken Only what has left the page can have reached a class.
 */
function madeView({ name, content }, onTaken) {
  /** @type {(face: string, take: () => void) => HTMLElement} */
  const taker = (face, take) => h("button", { "aria-label": `${name} を${face}`, onclick: () => (onTaken(), take()) }, face);
  return h(
    "div",
    { class: "teach-made" },
    h("strong", {}, name),
    name.endsWith(".html") && taker("印刷", () => printPage(content)),
    taker("保存", () => saveFile(name, content)),
  );
}
