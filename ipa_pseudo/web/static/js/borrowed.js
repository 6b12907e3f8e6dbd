// A run that worked only because the key filled in for the learner must say so.

import { h } from "./dom.js";

/**
 * Nothing, unless the reply is of a run that borrowed.
 * @param {{ borrowed?: string[] }} reply
 * @returns {HTMLElement | null}
 */
export function borrowedView({ borrowed = [] }) {
  if (!borrowed.length) return null;
  return h("p", { class: "caution" }, `解答のない ${borrowed.join("、")} には、正解を伏せたまま入れて動かしています。`);
}
