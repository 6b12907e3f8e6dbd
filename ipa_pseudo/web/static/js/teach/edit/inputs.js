// The inputs on which the answers to blanks are tried: examples, and ranges.

import { h, show } from "../../dom.js";
import { card, field, lineBox, picker } from "../pieces.js";

/** @import { Range } from "../types.js" */
/** @import { Editing } from "./editing.js" */

const KINDS = {
  value: "一つの値",
  array: "配列・リスト",
  string: "文字列",
  grid: "二次元配列",
  permutation: "1～n の並べ替え",
  tree: "2分木",
  search_tree: "2分探索木",
};
const ORDERS = { "": "自由", ascending: "昇順", descending: "降順" };
/** @type {Record<string, Partial<Record<"length" | "columns" | "values", string>>>} */
const BOXES = {
  value: { values: "値" },
  array: { length: "要素数", values: "要素の値" },
  string: { length: "長さ", values: "使う文字" },
  grid: { length: "行数", columns: "列数", values: "要素の値" },
  permutation: { length: "要素数" },
  tree: { length: "節の数", values: "節の値" },
  search_tree: { length: "節の数", values: "節の値" },
};

/**
 * @param {Editing} editing
 * @param {HTMLElement} drafter The button that drafts the ranges.
 * @param {HTMLElement} reply Where it answers.
 */
export function inputsSection(editing, drafter, reply) {
  const { form } = editing;
  const ranges = h("div", { class: "stack", "data-field": "ranges" });

  function add() {
    const range = { name: "", kind: "value", values: "0～9", length: "0～5", columns: "1～3", order: "", distinct: false };
    editing.change({ ranges: [...form.ranges, range] });
  }

  /** @param {Range} range */
  function rangeView(range) {
    /** @type {(changes: Partial<Range>) => void} */
    const type = (changes) => {
      Object.assign(range, changes);
      editing.type({ ranges: form.ranges });
    };
    const box = (/** @type {"name" | "length" | "columns" | "values"} */ name) =>
      lineBox(range[name], (text) => type({ [name]: text }));
    const distinct = h("input", { type: "checkbox", checked: range.distinct, onchange: () => type({ distinct: distinct.checked }) });
    return h(
      "div",
      { class: "teach-range", role: "group", "aria-label": `${range.name} の範囲` },
      field("名前", box("name")),
      field("種類", picker(KINDS, range.kind, (kind) => (type({ kind }), draw()))),
      Object.entries(BOXES[range.kind]).map(([name, label]) => field(label, box(/** @type {"values"} */ (name)))),
      ["array", "string"].includes(range.kind) && [
        field("並び", picker(ORDERS, range.order, (order) => type({ order }))),
        h("label", {}, distinct, " 重複なし"),
      ],
      h("button", { onclick: () => editing.change({ ranges: form.ranges.filter((each) => each !== range) }) }, "消す"),
    );
  }

  function draw() {
    element.hidden = form.ask !== "blanks";
    const adder = h("button", { onclick: add }, "範囲を足す");
    if (!form.ranges.length)
      return show(
        ranges,
        h("p", { class: "muted" }, "今は、プログラムと例から入力を自動で作っています。「昇順に並んでいる」などの前提があれば、範囲を決めてください。"),
        h("div", { class: "actions" }, drafter, adder),
      );
    show(
      ranges,
      form.ranges.map(rangeView),
      h("p", { class: "muted" }, "範囲は 1～10 や 1～n、候補は {1, 10, 100}、真偽は 論理型 と書きます。"),
      field("実行する式", editing.lines("code", 1, "total(data)")),
      field("入力が満たす条件", editing.line("where", "なくても構いません（例: low ≦ high）")),
      h("div", { class: "actions" }, adder, h("button", { onclick: () => editing.change({ ranges: [] }) }, "自動に戻す")),
    );
  }

  const examples = field(
    "入力の例",
    editing.lines("examples", 2, "total({3, 1, 2}) → 6"),
    "一行に一つ。リストや木も {3, 1, 2} と書けます。→ の後に結果を書くと、そうなるかも確かめます。",
  );
  examples.dataset.field = "examples";
  const element = card("解答を試す入力", examples, h("h3", {}, "入力の範囲"), ranges, reply);
  return { element, draw };
}
