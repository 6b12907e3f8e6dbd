// The edits that put a teacher's marks into a program: `《…》` around an answer, and a marker on a line.

/** @typedef {{ start: number, end: number, text: string }} Edit */

const BLANK = /《(?:\s*(?:[A-Za-z]\d?|[ァ-ヺあ-ん①-⑳])\s*[:：]\s*)?([^《》]*)》/g;

/**
 * Null if nothing is selected. Blanks that the selection touches become part of the new one.
 * @type {(text: string, start: number, end: number) => Edit | null}
 */
export function blanking(text, start, end) {
  const selected = text.slice(start, end);
  if (!selected.trim()) return null;
  const [from, to] = [end - selected.trimStart().length, start + selected.trimEnd().length];
  const touched = blanksIn(text).filter((each) => each.start < to && from < each.end);
  const first = Math.min(from, ...touched.map((each) => each.start));
  const last = Math.max(to, ...touched.map((each) => each.end));
  return { start: first, end: last, text: `《${text.slice(first, last).replace(BLANK, "$1")}》` };
}

/**
 * Null unless the caret or the selection touches a blank.
 * @type {(text: string, start: number, end: number) => Edit | null}
 */
export function unblanking(text, start, end) {
  const touched = blanksIn(text).filter((each) => each.start <= end && start <= each.end);
  if (!touched.length) return null;
  const [first, last] = [touched[0].start, touched[touched.length - 1].end];
  return { start: first, end: last, text: text.slice(first, last).replace(BLANK, "$1") };
}

/**
 * Moves the marker to the caret's line. Null if that is empty.
 * @type {(text: string, caret: number, marker: string) => Edit | null}
 */
export function marking(text, caret, marker) {
  const row = text.slice(0, caret).split("\n").length - 1;
  const old = new RegExp(`\\s*(?:/\\*+\\s*${marker}\\s*\\*+/|//\\s*${marker}\\s*$)`);
  const rows = text.split("\n").map((each) => each.replace(old, ""));
  if (!rows[row].trim()) return null;
  rows[row] = rows[row].replace(/\s*(\/\/[^"]*)?$/, (_, comment) => `  /* ${marker} */${comment ? `  ${comment}` : ""}`);
  return { start: 0, end: text.length, text: rows.join("\n") };
}

/**
 * Moves what is said of each blank to the label that its answer has now. What is said of a blank that is gone waits
 * under its answer, in case it comes back.
 * @template T
 * @param {Record<string, T>} said By label.
 * @param {Record<string, string>} before The answers, by label.
 * @param {Record<string, string>} now
 * @returns {Record<string, T>}
 */
export function relabelled(said, before, now) {
  const identities = new Map(identified(before));
  const labels = new Map(identified(now).map(([label, identity]) => [identity, label]));
  const moved = Object.entries(said).map(([label, value]) => {
    const identity = identities.get(label) ?? label;
    return [labels.get(identity) ?? identity, value];
  });
  return Object.fromEntries(moved);
}

/** @type {(answers: Record<string, string>) => [label: string, identity: string][]} */
const identified = (answers) =>
  Object.entries(answers).map(([label, answer], at, all) => {
    const earlier = all.slice(0, at).filter(([, other]) => other === answer);
    return [label, `《${answer}》${earlier.length}`];
  });

/** @param {string} text */
const blanksIn = (text) => [...text.matchAll(BLANK)].map((found) => ({ start: found.index, end: found.index + found[0].length }));
