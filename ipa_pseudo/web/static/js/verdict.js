// A verdict in signs and words, with the counterexample side by side.

import { diagnosticView } from "./diagnostic.js";
import { h } from "./dom.js";
import { hintsView } from "./history/hints.js";

const MARKS = {
  correct: ["○", "正解"],
  wrong: ["×", "不正解"],
  invalid: ["？", "読み取れません"],
  undecided: ["？", "判定できません"],
  unanswered: ["－", "未解答"],
  incomplete: ["△", "未完成"],
};
const COMPARED_ROWS = 10;

export function markView(mark, isAlternative = false) {
  return h("span", { class: `mark ${mark}` }, MARKS[mark].join(" "), isAlternative && "（別解）");
}

/**
 * `onStep(input, divergence)` opens the counterexample in the stepper, and `onItem(label)` goes to an answer's box.
 * `actions` follow a right answer. With `hints`, a wrong one keeps its reasons back until they are asked for.
 */
export function verdictView(verdict, { onStep, onItem, actions, hints }) {
  const { counterexample: example, alternatives } = verdict;
  const isWrong = verdict.verdict === "wrong";
  const marks = Object.entries((isWrong || !hints ? verdict : withoutHints(verdict)).blanks).map(([label, { verdict: mark }]) =>
    h("li", {}, h("b", {}, label), markView(mark, alternatives.includes(label))),
  );
  const marksView = marks.length > 0 && h("ul", { class: "marks" }, marks);
  const mistakes = verdict.mistakes.map(diagnosticView);
  const lead = isWrong && leadView(verdict, onStep, onItem);
  const where = (marks.length > 1 || mistakes.length > 0) && [marksView, mistakes];
  const reasons = example ? [where, counterexampleView(example), lead] : [[where, lead]];
  return h(
    "div",
    { class: `card stack verdict ${verdict.verdict}` },
    h("h2", {}, `${MARKS[verdict.verdict][0]} ${verdict.headline}`),
    !isWrong && marksView,
    remarks(verdict).map((remark) => h("p", {}, remark)),
    verdict.slip && h("p", { class: "slip" }, h("b", {}, "ありがちな誤り: "), verdict.slip),
    verdict.cautions.map(({ message }) => cautionView(message)),
    isWrong ? (hints ? hintsView(reasons, hints) : reasons) : mistakes,
    verdict.contrasts.length > 0 && contrastsView(verdict.contrasts),
    verdict.verdict === "correct" && actions && h("div", { class: "actions" }, actions),
  );
}

/** Without the marks that say which of several answers is the wrong one. */
export function withoutHints(verdict) {
  const marks = Object.entries(verdict.blanks);
  if (marks.length < 2 || !["wrong", "invalid"].includes(verdict.verdict)) return verdict;
  const plain = marks.filter(([, mark]) => mark.verdict === "unanswered" || mark.verdict === "invalid");
  return { ...verdict, blanks: Object.fromEntries(plain) };
}

export function cautionView(message) {
  return h("p", { class: "caution" }, h("b", {}, "注意: "), message);
}

function remarks({ verdict, blanks, alternatives, inputs_tried: tried, is_exhaustive: isExhaustive }) {
  const everything = isExhaustive ? "この問題で決められた入力は、全て試しました。" : "";
  const agreed = `試した ${tried.toLocaleString("ja")} 通りの入力で、正解と同じ動きをしました。${everything}`;
  if (verdict === "undecided" && !Object.keys(blanks).length) return ["誤りとは限りません。"];
  if (verdict === "undecided") return ["誤りとは限りません。「正解と解説を見る」で見比べてください。"];
  if (verdict === "incomplete")
    return [tried ? `残りの空欄に正解を入れると、${agreed}` : "まだ解答していない所があります。"];
  const borrowed = Object.keys(blanks).filter((label) => blanks[label].verdict === "unanswered");
  if (verdict === "wrong" && borrowed.length) return [`解答のない ${borrowed.join("、")} には、正解を入れて試しました。`];
  if (verdict !== "correct" || !Object.keys(blanks).length) return [];
  return alternatives.length && !isExhaustive
    ? [agreed, "解答例とは違う書き方です。どんな入力でも同じになると確かめたわけではありません。"]
    : [agreed];
}

function counterexampleView(example) {
  const { error, symptom } = example;
  return [
    h("p", {}, example.note),
    h("p", { class: "given-input" }, h("span", { class: "muted" }, "試した入力"), h("code", {}, example.input)),
    example.inferred && cautionView(example.inferred),
    comparison(example.expected, example.actual),
    error && (symptom === "error" || symptom === "endless") && diagnosticView(error),
  ];
}

function leadView({ lead, counterexample: example }, onStep, onItem) {
  if (lead.to === "answer") {
    return [
      lead.awaited.length > 0 &&
        h("p", {}, `${lead.awaited.join("、")} にも解答すると、この入力をステップ実行で確かめられます。`),
      onItem &&
        h("div", { class: "actions" }, h("button", { class: "primary", onclick: () => onItem(lead.item) }, "解答を直す")),
    ];
  }
  const { divergence } = example;
  const onclick = () => onStep(example.replay, divergence ?? { step: example.focus?.step });
  return [
    example.focus && h("p", {}, h("b", {}, `${example.focus.line} 行目を確かめましょう。`), example.focus.summary),
    divergence && h("p", {}, h("b", {}, `最初に食い違うのは ${divergence.line} 行目です。`), divergence.summary),
    h(
      "div",
      { class: "actions" },
      h(
        "button",
        { class: "primary", onclick },
        divergence ? "食い違う所をステップ実行で見る" : "この入力でステップ実行",
      ),
    ),
  ];
}

/** A table for each input, in which choices with the same result share a row. */
function contrastsView(contrasts) {
  const rows = (results) =>
    [...new Set(Object.values(results))].map((result) => {
      const labels = Object.keys(results).filter((label) => results[label] === result);
      return h("tr", {}, h("th", { scope: "row" }, labels.join(" ")), h("td", {}, result));
    });
  return [
    h("p", {}, h("b", {}, "選択肢によって結果が分かれる入力です。"), "問題文に合う結果はどれでしょうか。"),
    contrasts.map(({ input, results }) => [
      h("p", { class: "given-input" }, h("span", { class: "muted" }, "入力"), h("code", {}, input)),
      h("table", { class: "contrast" }, h("tbody", {}, rows(results))),
    ]),
    contrasts.some((contrast) => contrast.is_made_up) &&
      cautionView("自動で作った入力を含みます。問題の条件に合わない入力は、無視してください。"),
  ];
}

function comparison(...texts) {
  const [left, right] = texts.map((text) => (text.trimEnd() || "（出力なし）").split("\n"));
  const rows = Array.from({ length: Math.max(left.length, right.length) }, (_, at) => [
    left[at] ?? "（なし）",
    right[at] ?? "（なし）",
  ]);
  const differing = rows.findIndex(([wanted, got]) => wanted !== got);
  const first = Math.max(0, Math.min(differing - 2, rows.length - COMPARED_ROWS));
  const aside = (text) => h("tr", {}, h("td", { colspan: 3, class: "muted" }, text));
  const row = ([wanted, got]) =>
    h(
      "tr",
      { class: wanted !== got && "differs" },
      h("td", {}, wanted),
      h("td", {}, wanted !== got && "≠"),
      h("td", {}, got),
    );
  return h(
    "table",
    { class: "comparison" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("th", {}, "正しい結果"),
        h("th", {}, h("span", { class: "visually-hidden" }, "違い")),
        h("th", {}, "この解答の結果"),
      ),
    ),
    h(
      "tbody",
      {},
      first > 0 && aside(`（ここまでの ${first} 行は同じ）`),
      rows.slice(first, first + COMPARED_ROWS).map(row),
      rows.length > first + COMPARED_ROWS && aside("（以下略）"),
    ),
  );
}
