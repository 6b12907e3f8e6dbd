// What the engine made of a paste, and the one thing that it needs to be told next.

import { Blanks } from "../blanks.js";
import { diagnosticView } from "../diagnostic.js";
import { h } from "../dom.js";
import { codeBox, onSubmitKey } from "../keys.js";
import { listingView, proseView } from "../listing.js";

/** @import { Amend } from "./corrections.js" */
/** @import { Entry, Gap, Paste, Understood } from "./types.js" */

/**
 * @param {Understood} reply
 * @param {Paste} paste
 * @param {{ amend: Amend, open: () => void }} actions
 */
export function understoodView(reply, { supplied }, { amend, open }) {
  const { problem, gap, filled = [], remarks = [], errors } = reply;
  /** @type {(gap: Gap, text: string) => void} */
  const supply = ({ id }, text) => amend({ supplied: { ...supplied, [id]: text } });
  /** @type {(gap: Gap) => void} */
  const withdraw = ({ id }) =>
    amend({ supplied: Object.fromEntries(Object.entries(supplied).filter(([other]) => other !== id)) });
  return [
    h("h2", {}, problem ? "このように読み取りました" : "問題を読み取れませんでした"),
    reply.questions && h("p", {}, "問題が二つ以上あります。一問だけを残してください。"),
    problem && [previewOf(problem), howReadView(problem)],
    remarks.map((remark) => h("p", { class: "caution" }, remark)),
    filled.map((each) => filledView(each, supplied[each.id], () => withdraw(each))),
    gap && gapView(gap, supplied[gap.id], (text) => supply(gap, text)),
    errors.map(diagnosticView),
    problem && reply.wants_answer && answerPicker(problem, (answer) => amend({}, { answer })),
    problem &&
      h("div", { class: "actions" }, h("button", { class: !gap && "primary", onclick: open }, "この問題を解く")),
  ];
}

/** @param {Entry} problem */
export function howReadView({ how_read: rows }) {
  return h(
    "dl",
    { class: "how-read" },
    rows.map(([subject, text]) => [h("dt", {}, subject), h("dd", {}, text)]),
  );
}

/** @param {Entry} problem */
function previewOf({ statement, given, listing, choices }) {
  const blanks = new Blanks();
  return h(
    "div",
    { class: "stack preview" },
    proseView(statement),
    given.length > 0 && listingView(given, blanks),
    listingView(listing, blanks),
    h(
      "dl",
      { class: "how-read", "aria-label": "解答群" },
      choices.map(({ label, text }) => [h("dt", {}, label), h("dd", {}, h("code", {}, text))]),
    ),
  );
}

/**
 * @param {Gap} gap
 * @param {string | undefined} refused An answer that the engine could not use.
 * @param {(text: string) => void} supply
 */
function gapView({ question, example, default: usual, is_multiline: isMultiline, offers }, refused, supply) {
  /** @type {HTMLTextAreaElement} */
  const box = codeBox(isMultiline ? { rows: 4 } : { rows: 1, enterkeyhint: "go" });
  box.value = refused ?? usual ?? "";
  const submit = () => (box.value.trim() ? supply(box.value) : box.focus());
  return h(
    "div",
    { class: "stack asking", role: "group", "aria-label": "足りない情報", onkeydown: onSubmitKey(submit) },
    h("label", { class: "field" }, question, box),
    h("p", { class: "muted" }, example),
    h("div", { class: "actions" }, h("button", { class: "primary", onclick: submit }, "決定")),
    offers.length > 0 && [
      h("p", { class: "muted" }, "次の中から選ぶこともできます。"),
      h(
        "div",
        { class: "actions offers" },
        offers.map(({ label, reply }) => h("button", { onclick: () => supply(reply) }, label)),
      ),
    ],
  );
}

/**
 * @param {Gap} gap
 * @param {string} text
 * @param {() => void} onclick
 */
function filledView({ question }, text, onclick) {
  return h(
    "div",
    { class: "filled" },
    h("div", {}, h("p", { class: "muted" }, question), h("pre", {}, text)),
    h("button", { onclick }, "取り消す"),
  );
}

/**
 * @param {Entry} problem
 * @param {(label: string) => void} pick
 */
function answerPicker({ choices }, pick) {
  return h(
    "div",
    { class: "stack asking", role: "group", "aria-label": "正解の記号" },
    h("p", {}, "正解はどれですか。分かれば、ほかの選択肢がどこで間違うのかを示せます。分からなくても先へ進めます。"),
    h(
      "div",
      { class: "actions" },
      choices.map(({ label }) => h("button", { onclick: () => pick(label) }, label)),
    ),
  );
}
