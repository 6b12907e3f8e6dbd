// The listing as Python.

import { h } from "../dom.js";
import { takingButtons } from "./taking.js";

/**
 * @param {{ text: string, file: string, rows: Record<number, number[]> }} reply
 * @returns {import("./view.js").Drawn}
 */
export function pythonView({ text, file, rows }) {
  const lines = text.replace(/\n$/, "").split("\n").map(lineView);
  return {
    box: h("pre", { class: "python", tabindex: 0, role: "group", "aria-label": "Python のプログラム" }, lines),
    tools: takingButtons(() => ({ text, file })),
    find: (row) => (rows[row] ?? []).map((at) => lines[at]),
  };
}

/** @param {string} line */
function lineView(line) {
  const style = { "--indent": line.length - line.trimStart().length };
  return h("code", { class: line.trimStart().startsWith("#") && "comment", style }, `${line}\n`);
}
