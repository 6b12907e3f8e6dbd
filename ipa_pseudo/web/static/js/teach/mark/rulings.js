// Ruling on an answer, once for everybody who gave it, and the policies that rule on many.

import { h } from "../../dom.js";
import { subjectOf, withRuling } from "./decisions.js";
import { answerText, folded, signView, versionTag } from "./pieces.js";

/** @import { Answer, Decide, Decisions, Item, Marks } from "./types.js" */

/** @param {Marks} marks */
export function waitingCount(marks) {
  return marks.items.flatMap(({ answers }) => answers).filter(({ sign }) => sign === "要確認").length;
}

/**
 * @param {Marks} marks
 * @param {Decisions} decisions
 * @param {Decide} decide
 */
export function heldSection(marks, decisions, decide) {
  const lists = marks.items.flatMap((item) => {
    const held = item.answers.filter((answer) => answer.is_held);
    if (!held.length) return [];
    const key = item.right_answer && h("p", { class: "muted" }, "作ったときの正解: ", answerText(item.right_answer));
    return [h("h3", {}, `${item.title}（${item.points} 点）`), key, answerList(item, held, decide)];
  });
  return h(
    "section",
    { class: "card stack", "aria-label": "要確認の解答" },
    h("h2", {}, "要確認の解答"),
    policyBoxes(marks, decisions, decide),
    h("p", { class: "muted" }, lists.length ? "同じ解答の全員に、同じ裁定が付きます。もう一度押すと取り消せます。" : "ありません。"),
    lists,
    marks.unused.length > 0 && unusedRulings(marks, decide),
  );
}

/**
 * @param {Item} item
 * @param {Answer[]} answers
 * @param {Decide} decide
 */
export function answerList(item, answers, decide) {
  return h("ul", { class: "mk-answers" }, answers.map((answer) => answerRow(item, answer, decide)));
}

/**
 * @param {Item} item
 * @param {Answer} answer
 * @param {Decide} decide
 */
function answerRow(item, answer, decide) {
  const { text, sign, reason, note, repair, students, ruling } = answer;
  return h(
    "li",
    { class: sign === "要確認" && "mk-held" },
    h("div", {}, signView(sign), versionTag(ruling.version), answerText(text)),
    h(
      "div",
      { class: "mk-why" },
      reason && h("p", {}, reason),
      repair && h("p", {}, "修正案: ", answerText(repair), answer.repair_sign && `（これなら ${answer.repair_sign}）`),
      note && h("p", {}, note),
      h("p", { class: "muted" }, `${students.length} 人: ${students.join("、")}`),
    ),
    rulingControls(item, answer, decide),
  );
}

/**
 * @param {Item} item
 * @param {Answer} answer
 * @param {Decide} decide
 */
function rulingControls(item, { text, ruling }, decide) {
  const subject = subjectOf(ruling);
  const rule = (/** @type {string} */ given) => decide((decisions) => withRuling(decisions, { ...ruling, given }));
  const buttons = ["○", "×"].map((sign) => {
    const isGiven = ruling.given === sign;
    const onclick = () => rule(isGiven ? "" : sign);
    return h("button", { "aria-pressed": String(isGiven), "data-key": subject + sign, onclick }, sign);
  });
  /** @type {HTMLInputElement} */
  const points = h("input", {
    inputmode: "decimal",
    autocomplete: "off",
    "aria-label": "部分点",
    "data-key": subject,
    value: ["○", "×"].includes(ruling.given) ? "" : ruling.given,
    oninput: () => {
      points.dataset.typing = "true";
      points.setCustomValidity("");
    },
    onblur: commit,
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && !event.isComposing && commit(),
  });

  function commit() {
    if (!points.dataset.typing) return;
    delete points.dataset.typing;
    const typed = points.value.normalize("NFKC").trim();
    if (/^(\d+(\.\d{1,4})?)?$/.test(typed) && Number(typed) <= item.points) return rule(typed);
    points.setCustomValidity(`0 から ${item.points} までの数を入力してください。`);
    points.reportValidity();
  }

  const name = [item.title, ruling.version && `${ruling.version} 版`, `「${text}」の裁定`].filter(Boolean).join(" ");
  return h("div", { class: "mk-ruling", role: "group", "aria-label": name }, buttons, h("label", {}, points, "点"));
}

/**
 * @param {Marks} marks
 * @param {Decisions} decisions
 * @param {Decide} decide
 */
function policyBoxes(marks, decisions, decide) {
  const boxes = Object.entries(marks.policies).map(([policy, words]) => {
    const checked = decisions.policies.includes(policy);
    const onchange = () =>
      decide((now) => ({ ...now, policies: now.policies.filter((other) => other !== policy).concat(checked ? [] : policy) }));
    return h("label", {}, h("input", { type: "checkbox", checked, "data-key": policy, onchange }), words);
  });
  return h("fieldset", { class: "mk-policies" }, h("legend", {}, "採点の方針"), boxes);
}

/**
 * @param {Marks} marks
 * @param {Decide} decide
 */
function unusedRulings({ unused, items }, decide) {
  const rows = unused.map((ruling) => {
    const title = items.find(({ key }) => key === ruling.item)?.title ?? ruling.item;
    const onclick = () => decide((decisions) => withRuling(decisions, { ...ruling, given: "" }));
    const words = h("span", {}, `${title} `, versionTag(ruling.version), answerText(ruling.answer), ` ${ruling.given}`);
    return h("li", {}, words, h("button", { onclick }, "消す"));
  });
  return folded("unused", `この答案には使っていない裁定（${unused.length} 件）`, () => h("ul", { class: "mk-decided" }, rows));
}
