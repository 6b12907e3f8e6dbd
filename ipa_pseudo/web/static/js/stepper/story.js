// A step in words: what it did, the calls that led to it, what has been printed, and how the run ends.

import { h } from "../dom.js";
import { stopView } from "../fate.js";
import { changesOf, clipped, count, textOf } from "./values.js";

const TOLD_CHANGES = 3;
const OPEN_FRAMES = 5;

const code = (text) => h("code", {}, clipped(text, 48));

export function sentenceView(moment, run, printed) {
  const { now } = moment;
  const line = run.lines.find(({ row }) => row === now.row);
  const place = line ? `${line.number} 行目` : now.code && now.kind !== "error" && "プログラムの外";
  const isUnlisted = !line && ["statement", "condition"].includes(now.kind);
  return [
    place && h("b", { class: "st-place" }, place),
    isUnlisted && [h("code", { class: "st-given" }, clipped(now.code, 48)), " "],
    deed(moment, run, printed),
  ];
}

function deed(moment, run, printed) {
  const { now, before } = moment;
  const name = now.frames[0]?.function ?? "";
  if (now.kind === "none") return "実行する文がありません。";
  if (now.kind === "error") return "エラーで止まりました。";
  if (now.kind === "call") return [code(callText(now.frames[0], now.objects)), " が呼び出されました。"];
  if (now.kind === "return" && isConstructor(now)) return [code(name), " のインスタンスができました。"];
  if (now.kind === "return")
    return [code(name), now.result === null ? " から戻ります。" : [" は ", code(now.result), " を返します。"]];
  const changes = changesOf(moment, run.index_base);
  const told = changes
    .slice(0, TOLD_CHANGES)
    .map(({ place, value, old }, index) => [
      index > 0 && "、",
      [code(place), " が "],
      typeof old === "string" && [code(old), " から "],
      [code(textOf(value, now.objects)), " に"],
    ]);
  const text = printed.slice(before.printed, now.printed).join("");
  const clauses = [
    told.length > 0 && [
      told,
      "なりました",
      changes.length > TOLD_CHANGES && `（ほか ${changes.length - TOLD_CHANGES} か所）`,
      "。",
    ],
    now.printed > before.printed &&
      (text === "\n" ? "改行を出力しました。" : [code(text.trim() || "…"), " を出力しました。"]),
    now.kind === "condition" && conditionText(now),
  ].filter(Boolean);
  if (clauses.length) return clauses;
  return before.kind === "return" ? "呼出しから戻ってきました。" : "この行を実行しました。";
}

function isConstructor({ frames: [frame], objects }) {
  return frame.variables.some(([name, value]) => name === "this" && objects[value?.object]?.class === frame.function);
}

function conditionText({ code, truth }) {
  if (/^(for|while)\b/.test(code)) return truth ? "繰返しを続けます。" : "繰返しを終えます。";
  return `条件は${truth ? "真" : "偽"}です。`;
}

function callText({ function: name, parameters, variables }, objects) {
  const given = variables.filter(([variable]) => parameters.includes(variable));
  return `${name}(${given.map(([, value]) => clipped(textOf(value, objects), 24)).join(", ")})`;
}

/** The innermost calls. However deep the rest goes, it is one line. */
export function stackView({ now }, isOpen) {
  const frames = now.frames.slice(0, isOpen ? undefined : OPEN_FRAMES);
  if (!frames.length) return h("p", { class: "st-empty" }, "関数の外を実行しています。");
  const items = frames.map((frame, index) =>
    h(
      "li",
      {},
      h("span", { class: "st-depth" }, count(now.depth - index)),
      h("b", {}, frame.function),
      h(
        "span",
        { class: "st-locals" },
        frame.variables.map(([name, value]) => `${name}=${clipped(textOf(value, now.objects), 20)}`).join(", "),
      ),
      frame.line !== null && h("span", { class: "st-from" }, `${frame.line} 行目`),
    ),
  );
  const rest = now.depth - frames.length;
  return h(
    "ol",
    { class: "st-stack" },
    items,
    rest > 0 && h("li", { class: "st-empty" }, `… この下に、あと ${count(rest)} 段`),
  );
}

export const canUnfold = ({ now }) => now.frames.length > OPEN_FRAMES;

export function outputView({ now, before }, run, printed) {
  if (!now.printed) return h("span", { class: "st-empty" }, "まだ何も出力していません。");
  return [
    printed.slice(0, before.printed).join(""),
    now.printed > before.printed && h("mark", {}, printed.slice(before.printed, now.printed).join("")),
    now.printed > printed.length &&
      run.is_output_cut &&
      h("span", { class: "st-empty" }, "\n（長いので、ここから先は省きます）"),
  ];
}

export function endingView(run) {
  if (run.error) return stopView(run);
  if (run.is_cut) return h("p", { class: "st-notice" }, "記録はここまでです。実行は、この先も続きます。");
  const values = run.values.length > 0 && ["結果は ", h("code", {}, run.values.join(", ")), " です。"];
  return h("p", { class: "st-notice st-done" }, "実行が終わりました。", values);
}

/** Where a wrong answer's run parts from the key's. */
export function noteView({ line, summary, values }) {
  const rows = values.map(([name, ...both]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      both.map((text) => h("td", {}, text)),
    ),
  );
  const head = h(
    "tr",
    {},
    h("td"),
    ["正解では", "あなたの答えでは"].map((text) => h("th", { scope: "col" }, text)),
  );
  return [
    h("p", {}, h("b", {}, line ? `${line} 行目で正解と分かれます。` : "ここで正解と分かれます。"), summary),
    rows.length > 0 && h("table", {}, h("thead", {}, head), h("tbody", {}, rows)),
  ];
}
