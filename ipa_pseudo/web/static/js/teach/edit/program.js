// The program, and what is asked of it.

import { h, show } from "../../dom.js";
import { listingEditor } from "../../editor.js";
import { insert, keyButton, signKeys } from "../../keys.js";
import { card, field, picker } from "../pieces.js";
import { blanking, marking, unblanking } from "./marks.js";

/** @import { Editing } from "./editing.js" */
/** @import { Edit } from "./marks.js" */

const MARKER = "α";
const ASKS = {
  blanks: "空欄を埋める",
  value: "呼出しの結果（戻り値）",
  output: "出力",
  executed: "ある行の実行回数",
  times_true: "ある行の条件が真になる回数",
  state: "ある行での変数の値",
};
const ABOUT_A_LINE = ["executed", "times_true", "state"];

/** @param {Editing} editing */
export function programSection(editing) {
  const { form } = editing;
  const editor = listingEditor((/** @type {string} */ program) => {
    editor.fill(program);
    editing.type({ program });
  });
  /** @type {HTMLTextAreaElement} */
  const box = editor.element.querySelector("textarea");
  const said = h("p", { class: "muted", role: "status" });
  const tools = h("div", { class: "actions teach-tools" });
  const question = h("div", { class: "stack" });

  /** @type {(edit: Edit | null, otherwise: string) => void} */
  function apply(edit, otherwise) {
    show(said, !edit && otherwise);
    if (!edit) return;
    box.focus();
    box.setSelectionRange(edit.start, edit.end);
    insert(box, edit.text);
  }

  const blank = () =>
    apply(blanking(box.value, box.selectionStart, box.selectionEnd), "先に、空欄にする字句をプログラムの中で選んでください。");
  const unblank = () =>
    apply(unblanking(box.value, box.selectionStart, box.selectionEnd), "先に、戻す空欄《 》の中にカーソルを置いてください。");

  function mark() {
    editing.type({ line: MARKER });
    apply(marking(box.value, box.selectionStart, MARKER), "先に、問う行にカーソルを置いてください。");
  }

  /** @param {string} ask */
  function changeAsk(ask) {
    if (form.choices.length && !confirm("問い方を変えると、今の選択肢は消えます。よろしいですか？")) return draw();
    editing.change({ ask, choices: [] });
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "b" || !(event.ctrlKey || event.metaKey) || form.ask !== "blanks") return;
    event.preventDefault();
    (box.selectionStart === box.selectionEnd ? unblank : blank)();
  }

  const ask = picker(ASKS, form.ask, changeAsk);

  function draw() {
    ask.value = form.ask;
    editor.fill(form.program);
    /** @type {(name: string, onclick: () => void) => HTMLElement} */
    const tool = (name, onclick) => keyButton(name, name, onclick);
    show(
      tools,
      form.ask === "blanks" && [
        tool("空欄にする", blank),
        tool("空欄を戻す", unblank),
        h("span", { class: "muted" }, "字句を選んでから押します", h("span", { class: "shortcut" }, "（Ctrl+B）")),
      ],
      ABOUT_A_LINE.includes(form.ask) && [tool("この行を問う", mark), h("span", { class: "muted" }, "行にカーソルを置いてから押します")],
    );
    show(
      question,
      form.ask !== "blanks" &&
        field("呼出し", editing.line("call", "total({3, 1, 2})"), "大域変数の値は N=5 のように書きます。全体を実行するなら、空のままにします。"),
      form.ask === "state" &&
        h(
          "div",
          { class: "teach-row" },
          field("変数", editing.line("show", "sum")),
          field("何回目の実行の直後か", editing.line("time", "最後の回は -1")),
        ),
    );
  }

  box.addEventListener("keydown", onkeydown);
  const writing = h("div", { class: "stack", "data-field": "program" }, editor.element);
  writing.append(h("div", { class: "teach-keys" }, signKeys(writing), editor.keys));
  question.dataset.field = "call";
  const given = field(
    "前提にするクラスや関数",
    editing.lines("given", 4, "class Node\n  整数型: key\n  Node: left, right\nendclass"),
    "ListElement（val と next）は、書かなくても使えます。問題文を書くと、ここは学生に表示されないので、問題文で説明してください。",
  );
  given.dataset.field = "given";
  const element = card(
    "プログラムと問い方",
    field("問い方", ask),
    tools,
    said,
    writing,
    question,
    h(
      "details",
      { open: Boolean(form.index_base || form.division || form.given) },
      h("summary", {}, "要素番号、割り算、前提"),
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "teach-row" },
          field("配列の要素番号", picker({ "": "1 から", 0: "0 から" }, form.index_base, (base) => editing.type({ index_base: base }))),
          field("7 ÷ 2 の値", picker({ "": "3.5", integer: "3" }, form.division, (division) => editing.type({ division }))),
        ),
        given,
      ),
    ),
  );
  return { element, draw, mark: editor.mark };
}
