// The result of a mock exam: the score, each question, and how each field and topic went.

import { h } from "../dom.js";
import { markView } from "../verdict.js";
import { clock } from "./sitting.js";

/** @import { Mark, Result, Saved, Tally } from "./sitting.js" */

/** @type {Record<string, string | undefined>} */
const UNCOUNTED = {
  changed: "出題した後で問題が変わったため、採点から除きました。",
  unsound: "問題の正解を確かめられないため、採点から除きました。",
};

/** @param {Mark} mark */
export const isCounted = ({ outcome }) => !UNCOUNTED[outcome];

/** @param {Saved} saved @param {Result} result */
export function resultView({ started, deadline, handed_in }, { marks, total, fields, topics }) {
  const times = `時間 ${clock(Math.max(handed_in - started, 0))} / ${clock(deadline - started)}`;
  return [
    h(
      "section",
      { class: "card stack" },
      h("h2", { class: "exam-score" }, `${total.counted} 問中 ${total.correct} 問正解`),
      h("p", {}, times, handed_in === deadline && "（時間になったので、そのまま提出しました）"),
      marks.some(({ attempt }) => attempt === "missed") && h("p", {}, "間違えた問題は、ドリルでもう一度出題されます。"),
      h("p", { class: "muted" }, "本番の評価点や合否を予測するものではありません。"),
      h("div", { class: "actions" }, h("a", { class: "button", href: "#/exam/new" }, "次の模擬試験へ")),
    ),
    h("section", { class: "card stack" }, h("h2", {}, "問題ごと"), h("ol", { class: "exam-marks" }, marks.map(markRow))),
    h("section", { class: "card stack" }, tallyTable("出題範囲", fields), tallyTable("分野", topics)),
  ];
}

/** @param {Mark} mark @param {number} place */
function markRow(mark, place) {
  const { outcome, title, topic, choice, answer, milliseconds } = mark;
  const name = `問${place + 1} ${title}`;
  if (!isCounted(mark)) return h("li", {}, h("span", {}, name), h("span", { class: "muted" }, UNCOUNTED[outcome]));
  const address = `#/exam/${place + 1}`;
  const facts = [`解答 ${choice || "なし"}`, `正解 ${answer}`, clock(milliseconds), topic];
  return h(
    "li",
    {},
    h("a", { href: address }, name),
    markView(outcome),
    h("span", { class: "muted facts" }, facts.map((fact) => h("span", {}, fact, " "))),
    outcome !== "correct" && h("a", { class: "step", href: `${address}/step`, "aria-label": `問${place + 1} をステップ実行` }, "ステップ実行"),
  );
}

/** @param {string} heading @param {Tally[]} tallies */
function tallyTable(heading, tallies) {
  /** @param {Tally} tally */
  const row = ({ name, correct, counted, milliseconds }) =>
    h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, `${correct} / ${counted}`), h("td", {}, clock(milliseconds)));
  const headings = [heading, "正解", "時間"].map((text) => h("th", { scope: "col" }, text));
  return h("table", { class: "exam-tallies" }, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, tallies.map(row)));
}
