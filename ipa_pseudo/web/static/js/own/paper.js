// A paper of several questions: opening its file, listing its questions, and taking their answers from an answer sheet.

import { h, show } from "../dom.js";
import { fileButton } from "../file-button.js";
import { Panel } from "../panel.js";
import { paperOf } from "./records.js";

/** @import { App, Listed } from "./types.js" */

const RECORD = "paper";
const PDF = ".pdf,application/pdf";
const MAX_BYTES = 20 * 1024 * 1024;

/**
 * The list outlives the visit, so that a candidate comes back to it for the next question.
 * @param {App} app
 * @param {{ onPick: (text: string, answer?: string) => void, onAnswer: (answer: string) => void }} listeners
 */
export function paperSection({ engine, store }, { onPick, onAnswer }) {
  let paper = paperOf(store.get(RECORD));
  let shownText = "";
  const panel = new Panel(engine);
  const contents = h("div", { class: "stack" });
  const sheetOpener = fileButton("解答例の PDF を開く", PDF, openAnswers);

  /**
   * @param {string} op
   * @param {File} file
   */
  async function ask(op, file) {
    if (file.size > MAX_BYTES) return panel.say("ファイルが大きすぎます。20 MB までにしてください。");
    const request = { op, name: file.name, pdf: await base64Of(file) };
    const reply = await panel.ask(request, "ファイルを読んでいます…", () => []);
    if (reply?.errors.length === 0) panel.show();
    return reply;
  }

  /** @param {File} file */
  async function openPaper(file) {
    const reply = await ask("questions", file);
    if (reply?.questions) list(reply.questions);
  }

  /** @param {File} file */
  async function openAnswers(file) {
    const reply = await ask("answers", file);
    if (!reply?.answers) return;
    change({ ...paper, answers: reply.answers });
    const current = paper.questions.find(({ text }) => text === shownText);
    if (current && answerTo(current)) onAnswer(answerTo(current));
  }

  /** @param {Listed[]} questions */
  function list(questions) {
    change(paperOf({ questions: questions.length > 1 ? questions : [] }));
    onPick(questions.length === 1 ? questions[0].text : "");
  }

  /** @param {Listed} question */
  function answerTo({ number }) {
    return paper.answers[String(number)];
  }

  /** @param {typeof paper} changed */
  function change(changed) {
    paper = changed;
    store.set(RECORD, paper);
    update();
  }

  /** @param {Listed} question */
  function row(question) {
    const { number, headline, text, is_program: isProgram } = question;
    const onclick = () => onPick(text, answerTo(question));
    return h(
      "li",
      {},
      h(
        "button",
        { onclick, disabled: !isProgram },
        h("b", {}, `問${number}`),
        h("span", {}, isProgram ? headline : "プログラムの問題ではありません"),
      ),
    );
  }

  function update() {
    const { questions } = paper;
    const answered = questions.filter(answerTo).length;
    if (!questions.length) return show(contents);
    show(
      contents,
      h("h2", {}, "問題を選ぶ"),
      h("ul", { class: "questions" }, questions.map(row)),
      h(
        "div",
        { class: "actions" },
        sheetOpener,
        h("button", { onclick: () => change(paperOf()) }, "一覧を閉じる"),
        answered > 0 && h("span", { class: "muted" }, `${answered} 問の正解を、伏せたまま読み込みました。`),
      ),
    );
    mark(shownText);
  }

  /**
   * Points out the question whose text is in the box.
   * @param {string} text
   */
  function mark(text) {
    shownText = text;
    contents.querySelectorAll(".questions button").forEach((/** @type {Element} */ button, /** @type {number} */ at) => {
      button.setAttribute("aria-current", String(paper.questions[at].text === text));
    });
  }

  /** @param {HTMLElement} target */
  function acceptDrops(target) {
    target.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    target.addEventListener("drop", (event) => {
      const file = event.dataTransfer?.files[0];
      if (!file) return;
      event.preventDefault();
      openPaper(file);
    });
  }

  update();
  const unwatch = store.watch((/** @type {string} */ name) => {
    if (name !== RECORD) return;
    paper = paperOf(store.get(RECORD));
    update();
  });

  function destroy() {
    unwatch();
    panel.cancel();
  }

  return {
    element: [panel.element, contents],
    opener: fileButton("PDF を開く", PDF, openPaper),
    list,
    mark,
    acceptDrops,
    destroy,
  };
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
