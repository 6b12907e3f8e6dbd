// Boxes in which the user puts right how a question was cut up, and says what was not read.

import { h } from "../dom.js";
import { codeBox, setText } from "../keys.js";

/** @import { PartName, Parts, Paste, Understood } from "./types.js" */
/** @typedef {(changes: Partial<Paste>, parts?: Partial<Parts>) => void} Amend */

/** @type {[PartName, string][]} In the order of the paper. */
const BODY = [
  ["statement", "問題文"],
  ["listing", "プログラム"],
  ["choices", "解答群"],
];
const LABELS = "abcdefghijklmnopqrstuvwxyz";

/** @param {Amend} amend */
export function correctionsSection(amend) {
  /** @type {(part: PartName, rows: number) => HTMLTextAreaElement} */
  const partBox = (part, rows) => codeBox({ rows, oninput: () => amend({}, { [part]: boxes[part].value }) });
  /** @type {Record<PartName, HTMLTextAreaElement>} */
  const boxes = {
    title: partBox("title", 2),
    statement: partBox("statement", 5),
    listing: partBox("listing", 10),
    choices: partBox("choices", 5),
    answer: partBox("answer", 2),
    explanation: partBox("explanation", 4),
  };
  /** @type {HTMLTextAreaElement} */
  const call = codeBox({ rows: 1, placeholder: "関数名(引数, …)", oninput: () => amend({ call: call.value }) });

  /** @param {PartName[]} parts */
  function report(...parts) {
    amend({}, Object.fromEntries(parts.map((part) => [part, boxes[part].value])));
  }

  function markBlank() {
    const box = boxes.listing;
    const selected = box.value.slice(box.selectionStart, box.selectionEnd).trim();
    const isFree = (/** @type {string} */ label) => !box.value.includes(`[ ${label} ]`);
    const label = selected.length === 1 && LABELS.includes(selected) ? selected : [...LABELS].find(isFree);
    box.setRangeText(`[ ${label} ]`, box.selectionStart, box.selectionEnd, "end");
    report("listing");
  }

  /**
   * The lines go to the near end of their neighbour, which is what moving the boundary between the two does.
   * @param {number} from
   * @param {number} to
   */
  function move(from, to) {
    const [[source], [target]] = [BODY[from], BODY[to]];
    const { taken, left } = withoutSelectedLines(boxes[source]);
    const pieces = to < from ? [boxes[target].value, taken] : [taken, boxes[target].value];
    boxes[source].value = left;
    boxes[target].value = pieces.filter(Boolean).join("\n");
    report(source, target);
  }

  const body = BODY.map(([part, name], at) => [
    field(name, boxes[part]),
    h(
      "div",
      { class: "actions", role: "group", "aria-label": `${name}の直し方` },
      part === "listing" && h("button", { onclick: markBlank }, "選んだ所を空欄にする"),
      [at - 1, at + 1].map(
        (to) => BODY[to] && h("button", { onclick: () => move(at, to) }, `選んだ行を${BODY[to][1]}へ`),
      ),
    ),
  ]);
  /** @type {HTMLDetailsElement} */
  const solution = h(
    "details",
    {},
    h("summary", {}, "正解と解説（開くと見えます）"),
    h(
      "div",
      { class: "stack" },
      field("正解", boxes.answer),
      h("p", { class: "muted" }, "選択肢の記号です。解答群のない問題では、「a = i ＋ 1」のように 1 行ずつ書きます。"),
      field("解説", boxes.explanation),
    ),
  );
  /** @type {HTMLDetailsElement} */
  const element = h(
    "details",
    { class: "corrections" },
    h("summary", {}, "読み取りを直す"),
    h("div", { class: "stack" }, field("題名", boxes.title), body, field("呼出し", call), solution),
  );

  return {
    element,
    /** @type {(paste: Paste, reply: Understood) => void} */
    fill(paste, { parts }) {
      const texts = { ...parts, ...paste.corrections };
      for (const [part, box] of Object.entries(boxes)) setText(box, texts[/** @type {PartName} */ (part)] ?? "");
      setText(call, paste.call);
    },
    open() {
      element.open = true;
    },
    close() {
      element.open = solution.open = false;
    },
  };
}

/**
 * @param {string} name
 * @param {HTMLElement} box
 */
function field(name, box) {
  return h("label", { class: "field" }, name, box);
}

/**
 * With nothing selected, the line of the caret is taken.
 * @param {HTMLTextAreaElement} box
 */
function withoutSelectedLines({ value, selectionStart, selectionEnd }) {
  const rowAt = (/** @type {number} */ offset) => value.slice(0, offset).split("\n").length - 1;
  const [first, last] = [rowAt(selectionStart), rowAt(Math.max(selectionStart, selectionEnd - 1))];
  const lines = value.split("\n");
  const taken = lines.splice(first, last - first + 1);
  return { taken: taken.join("\n"), left: lines.join("\n") };
}
