// How the class did: on each question, and student by student.

import { h } from "../../dom.js";
import { answerText, folded, signView, versionTag } from "./pieces.js";
import { answerList } from "./rulings.js";

/** @import { Decide, Item, Marks, Paper } from "./types.js" */

/**
 * @param {Marks} marks
 * @param {Decide} decide
 */
export function itemsSection(marks, decide) {
  return h(
    "section",
    { class: "card stack", "aria-label": "問ごとの結果" },
    h("h2", {}, "問ごとの結果"),
    marks.items.map((item) => itemView(item, marks.count, decide)),
  );
}

/**
 * @param {Item} item
 * @param {number} count
 * @param {Decide} decide
 */
function itemView(item, count, decide) {
  const { key, title, problem, rate, right, answers } = item;
  const mistakes = item.commonest_wrong.map((wrong) =>
    h("span", {}, versionTag(wrong.version), answerText(wrong.text), `（${wrong.count} 人）`),
  );
  return h(
    "div",
    { class: "mk-item" },
    h("h3", {}, title, " ", h("span", { class: "muted" }, problem)),
    h("p", { class: "mk-rate" }, h("meter", { value: rate, "aria-hidden": "true" }), `正答率 ${Math.round(rate * 100)}%（${right} / ${count} 人）`),
    mistakes.length > 0 && h("p", { class: "mk-mistakes" }, h("span", { class: "muted" }, "多かった誤答"), mistakes),
    answers.length > 0 &&
      folded(key, `${title} の全ての解答（${answers.length} 通り）を見て、判定を変える`, () => answerList(item, answers, decide)),
  );
}

/** @param {Marks} marks */
export function papersSection({ items, papers, versions }) {
  const hasVersions = versions.length > 1;
  const headings = ["学生", "得点", ...(hasVersions ? ["版"] : []), ...items.map(({ title }) => title), "元の行"];
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, headings.map((text) => h("th", { scope: "col" }, text)))),
    h("tbody", {}, papers.map((paper) => paperRow(paper, hasVersions))),
  );
  return h(
    "section",
    { class: "card stack", "aria-label": "学生ごとの得点" },
    h("h2", {}, "学生ごとの得点"),
    h("div", { class: "mk-papers", tabindex: 0, role: "group", "aria-label": "得点の表" }, table),
  );
}

/**
 * @param {Paper} paper
 * @param {boolean} hasVersions
 */
function paperRow({ row, student, version, score, standing, items }, hasVersions) {
  return h(
    "tr",
    { class: score === null && "muted" },
    h("th", { scope: "row" }, student),
    h("td", { class: "mk-score" }, score ?? standing),
    hasVersions && h("td", {}, version),
    items.map(({ answer, sign }) => h("td", {}, h("div", {}, signView(sign), answerText(answer)))),
    h("td", {}, row),
  );
}
