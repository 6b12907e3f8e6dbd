// A mistake or a warning, in the page's own words wherever the engine's would send the reader to the command line.

import { h } from "./dom.js";

const LINE_EDIT = /行目|削除/;
const COMMAND_LINE = /--[a-z]{2,}|ipa-run |\.fill/;
const PAGE_HINTS = [
  [/\.fill/, "空欄の入力欄に解答を書いてください。"],
  [/--set/, "問題文で与えられる値なら、プログラムの先頭で宣言するか、「呼出し」に N=5 のように書いてください。"],
  [/--index-base/, "0 から始まる問題なら、プログラムに「// 要素番号は 0 から始まる」と書いてください。"],
];

export function diagnosticView(diagnostic) {
  const { title, cause, blank, file, listing_line: line, calls = [] } = diagnostic;
  const isWarning = diagnostic.kind === "warning";
  const answer = blank && (LINE_EDIT.test(blank) ? "行の変更" : `空欄 ${blank}`);
  const place = [line && `${line} 行目`, answer].filter(Boolean).join("・") || file;
  const hint = hintOf(diagnostic);
  return h(
    "div",
    { class: isWarning ? "diagnostic warning" : "diagnostic" },
    h("strong", {}, isWarning ? "注意: " : "エラー: ", title, place && `（${place}）`),
    cause && h("p", {}, cause),
    hint && h("p", {}, "ヒント: ", hint),
    diagnostic.suggestion && h("p", {}, "もしかして: ", h("code", {}, diagnostic.suggestion)),
    calls.length > 0 && h("p", { class: "muted" }, "実行中の関数（内側から）: ", calls.map(callText).join("、")),
  );
}

/** For a mistake whose place is already underlined. */
export function briefView(diagnostic) {
  const [advice] = hintOf(diagnostic).split(/(?<=。)/);
  return h("div", { class: "diagnostic" }, diagnostic.cause || diagnostic.title, advice);
}

/** A failure that is not the program's, such as a lost connection. */
export function failureView(message) {
  return h("div", { class: "diagnostic" }, h("strong", {}, message));
}

function hintOf({ hint }) {
  const sentences = (hint ?? "").split(/(?<=。)/);
  return sentences.map((sentence) => (COMMAND_LINE.test(sentence) ? pageHint(sentence) : sentence)).join("");
}

function pageHint(sentence) {
  return PAGE_HINTS.find(([mention]) => mention.test(sentence))?.[1] ?? "";
}

function callText({ function: name, times }) {
  return times > 1 ? `${name}（${times.toLocaleString("ja")} 段）` : name;
}
