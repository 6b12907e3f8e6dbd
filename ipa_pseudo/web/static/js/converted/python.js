// The listing as Python.

import { h } from "../dom.js";
import { takingButtons } from "./taking.js";

/** In lines. More helpers than this would push the listing's own code out of sight. */
const LONGEST_PREAMBLE = 12;

/**
 * @param {{ text: string, file: string, rows: Record<number, number[]> }} reply
 * @returns {import("./view.js").Drawn}
 */
export function pythonView({ text, file, rows }) {
  const lines = text.replace(/\n$/, "").split("\n").map(lineView);
  const first = Math.min(...Object.values(rows).flat());
  return {
    box: h("pre", { class: "python", tabindex: 0, role: "group", "aria-label": "Python のプログラム" }, lines),
    opening: first > LONGEST_PREAMBLE ? lines[first] : undefined,
    tools: takingButtons(() => ({ text, file })),
    find: (row) => (rows[row] ?? []).map((at) => lines[at]),
  };
}

/** @param {string} line */
function lineView(line) {
  const style = { "--indent": line.length - line.trimStart().length };
  return h("code", { class: line.trimStart().startsWith("#") && "comment", style }, `${line}\n`);
}
