// The ways in which a problem comes into a quiz: written, picked from the page's own, pasted whole, or as files.

import { h } from "../dom.js";
import { codeBox } from "../keys.js";
import { Panel } from "../panel.js";
import { newForm } from "./examples.js";
import { openButton } from "./opening.js";
import { card, field, lineBox, picker } from "./pieces.js";
import { addProblem, addressOf } from "./records.js";

/** @import { App } from "../own/types.js" */
/** @import { Quiz } from "./types.js" */

const INCOMPLETE = "この問題文だけでは実行できません。「問題を書く」でプログラムを貼り付け、足りない所を補ってください。";

/**
 * @param {App & { problems?: { name: string, title: string, can_be_judged: boolean }[] }} app
 * @param {Quiz} quiz
 * @param {() => void} onAdded
 */
export function addingSection({ engine, problems = [] }, quiz, onAdded) {
  const panel = new Panel(engine);
  /** @type {(request: object) => Promise<any>} */
  const ask = (request) => panel.ask(request, "問題を読んでいます…", () => []);

  function write() {
    addProblem(quiz, { form: newForm() });
    onAdded();
    location.hash = addressOf(quiz, quiz.problems.length);
  }

  /** @param {object} texts */
  async function adopt(texts) {
    const reply = await ask({ ...texts, op: "teach-adopt" });
    if (!reply?.draft) return false;
    addProblem(quiz, reply.draft);
    onAdded();
    panel.say(`問${quiz.problems.length} に加えました。`);
    return true;
  }

  async function pick() {
    const source = await ask({ op: "source", problem: shipped.value });
    if (source?.listing) adopt({ ...source, name: shipped.value });
  }

  async function paste() {
    const corrections = answer.value.trim() ? { answer: answer.value } : {};
    const reply = await ask({ op: "understand", text: pasted.value, corrections });
    if (!reply || reply.errors.length) return;
    if (reply.questions) return panel.say("問題が二つ以上あります。一問ずつ貼り付けてください。");
    if (reply.gap) return panel.say(`${INCOMPLETE}（${reply.gap.question}）`);
    if (reply.wants_answer) return panel.say("正解の記号も書いてください。");
    if (await adopt(reply.texts)) pasted.value = answer.value = "";
  }

  const titles = problems.filter((each) => each.can_be_judged !== false).map(({ name, title }) => [name, title]);
  const shipped = picker(Object.fromEntries(titles), "", () => panel.show());
  const pasted = codeBox({ rows: 6, placeholder: "問題文、プログラム、解答群を、まとめて貼り付けます。" });
  const answer = lineBox("", () => panel.show(), { placeholder: "ウ" });
  const opener = openButton(panel, (contents) => {
    for (const problem of contents.problems) addProblem(quiz, problem);
    onAdded();
  });
  const element = card(
    "問題を加える",
    h("div", { class: "actions" }, h("button", { class: "primary", onclick: write }, "問題を書く"), opener),
    h("div", { class: "teach-row" }, field("収録されている問題", shipped), h("button", { onclick: pick }, "加える")),
    h(
      "details",
      {},
      h("summary", {}, "手元の問題を丸ごと貼り付ける"),
      h(
        "div",
        { class: "stack" },
        field("貼り付ける問題", pasted),
        h("div", { class: "teach-row" }, field("正解の記号", answer), h("button", { onclick: paste }, "読み取って加える")),
      ),
    ),
    panel.element,
  );
  return { element, panel };
}
