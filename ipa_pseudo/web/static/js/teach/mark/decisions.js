// What the browser keeps of a marking: the teacher's decisions, and which handout was meant. No name, score or sheet.

/** @import { App } from "../../own/types.js" */
/** @import { Handout } from "../types.js" */
/** @import { Decisions, Ruling } from "./types.js" */

/** @typedef {{ decisions: Decisions, handout?: { chosen: string, latest: number } }} Kept */

/** In place of a handout: the quiz as it stands. */
export const AS_IT_STANDS = "now";

/**
 * @param {App["store"]} store
 * @param {string} id The quiz's.
 * @returns {Kept}
 */
export function kept(store, id) {
  const value = store.get(`marking/${id}`);
  return { ...value, decisions: { rulings: [], policies: [], corrections: [], ...value?.decisions } };
}

/**
 * @param {App["store"]} store
 * @param {string} id
 * @param {Partial<Kept>} change
 */
export function keep(store, id, change) {
  store.set(`marking/${id}`, { ...kept(store, id), ...change });
  store.persist();
}

/**
 * An empty `given` withdraws the ruling.
 * @param {Decisions} decisions
 * @param {Ruling} ruling
 * @returns {Decisions}
 */
export function withRuling(decisions, ruling) {
  const others = decisions.rulings.filter((other) => subjectOf(other) !== subjectOf(ruling));
  return { ...decisions, rulings: ruling.given ? [...others, ruling] : others };
}

/** @param {Ruling} ruling */
export function subjectOf({ item, version, answer, basis }) {
  return JSON.stringify([item, version, answer, basis]);
}

/**
 * Printing the same papers twice makes one handout.
 * @param {Handout[]} handouts
 */
export function distinctHandouts(handouts) {
  return handouts.filter(({ record }, at) => handouts.findIndex((other) => other.record === record) === at);
}

/**
 * Which handout the sheet answers, by its time. Empty if the teacher has to say: a choice does not outlive a new handout.
 * @param {Handout[]} handouts Distinct ones.
 * @param {Kept["handout"]} said
 */
export function meantHandout(handouts, said) {
  const latest = handouts.at(-1);
  if (!latest) return AS_IT_STANDS;
  if (said?.latest === latest.at) return said.chosen;
  return handouts.length === 1 ? String(latest.at) : "";
}
