// What Enter and the block buttons do to a listing. They must answer at once, so they look only at a line's first word.

/** @typedef {{ start: number, end: number, text: string, select?: [number, number] }} Edit */

const STEP = "  ";
const OPENER = /^(?:(?:if|else ?if|else|while|for|do|function|class)\b(?!.*\bend)|[○〇◯].*\(|手続き? |クラス )/;
const CLOSER = /^(?:end ?(if|while|for|function|class)\b|else)/;

export const BLOCKS = {
  if: { head: "if (条件)", slot: "条件", foot: "endif" },
  for: { head: "for (i を 1 から n まで 1 ずつ増やす)", slot: "n", foot: "endfor" },
  while: { head: "while (条件)", slot: "条件", foot: "endwhile" },
};

/** @param {string} line */
const indentOf = (line) => line.slice(0, line.length - line.trimStart().length);
/** @param {string} line */
const wordsOf = (line) => line.normalize("NFKC").trim();

/**
 * Indents as the line before, deeper after a block's head. An `endif` or `else` goes back under its `if`.
 * @param {string} text
 * @param {number} start
 * @param {number} end
 * @returns {Edit}
 */
export function newLine(text, start, end) {
  const above = text.slice(0, start).split("\n");
  const line = above.pop() ?? "";
  const words = wordsOf(line);
  const own = indentOf(line);
  const earlier = above.filter((each) => each.trim());
  const closes = CLOSER.exec(words);
  const level = earlier.findLast((each) => indentOf(each).length <= own.length) ?? "";
  const isUnderItsHead = indentOf(level) === own && OPENER.test(wordsOf(level));
  const outer = earlier.findLast((each) => indentOf(each).length < own.length) ?? "";
  const indent = closes && !isUnderItsHead && kindOf(outer) === (closes[1] ?? "if") ? indentOf(outer) : own;
  const endsDo = kindOf(line) === "while" && kindOf(level) === "do" && indentOf(level) === own;
  const next = `\n${indent}${OPENER.test(words) && !endsDo ? STEP : ""}`;
  // A block that a button wrote already has an empty line to go to.
  const hasRoom = next.length > indent.length + 1 && text.startsWith(`${next}\n`, end);
  if (indent === own) return { start, end: end + (hasRoom ? next.length : 0), text: next };
  return { start: start - line.length, end, text: indent + line.trimStart() + next };
}

/** @param {string} line */
function kindOf(line) {
  return (/^[a-z]+/.exec(wordsOf(line))?.[0] ?? "").replace(/^else.*/, "if");
}

/**
 * A block on lines of its own, around the selected lines or after the caret's, with the words to replace selected.
 * @param {{ head: string, slot: string, foot: string }} block
 * @param {string} text
 * @param {number} from
 * @param {number} to
 * @returns {Edit}
 */
export function withBlock({ head, slot, foot }, text, from, to) {
  const first = text.slice(0, from).lastIndexOf("\n") + 1;
  const end = `${text}\n`.indexOf("\n", Math.max(from, to - 1));
  const lines = text.slice(first, end);
  const wraps = text.slice(from, to).trim() === lines.trim() || text.slice(from, to).includes("\n");
  const isInPlace = wraps && (from < to || !lines.trim());
  const indent = isInPlace ? indentOf(lines.split("\n")[0]) : newLine(text, end, end).text.split("\n")[1];
  const body = isInPlace ? lines.replace(/^/gm, STEP) : indent + STEP;
  const before = `${isInPlace ? "" : "\n"}${indent}`;
  const start = isInPlace ? first : end;
  const at = start + before.length + head.indexOf(slot);
  return { start, end, text: `${before}${head}\n${body}\n${indent}${foot}`, select: [at, at + slot.length] };
}

/**
 * At the end, where it cannot cut another function in two.
 * @param {string} text
 * @returns {Edit}
 */
export function withFunction(text) {
  const start = text.trimEnd().length;
  let name = "func";
  for (let number = 2; text.includes(name); number++) name = `func${number}`;
  const before = `${start ? "\n\n" : ""}○整数型: `;
  const at = start + before.length;
  return { start, end: text.length, text: `${before}${name}(整数型: n)\n${STEP}return n`, select: [at, at + name.length] };
}
