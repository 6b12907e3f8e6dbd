// One question of a mock exam, with its choices in the order in which they were set.

import { answerSheet } from "../answer.js";
import { h } from "../dom.js";
import { answerDraft } from "../draft.js";
import { proseView } from "../listing.js";
import { dataFile } from "../site/data.js";

/** @import { Item } from "./sitting.js" */
/**
 * @typedef {{ name: string, key_version: string, details: string, choices: { label: string }[] }} Listed
 * @typedef {Listed & { statement: string }} Whole
 * @typedef {import("../own/types.js").App & { problems: Listed[], release?: import("../site/release.js").Release }} App
 */

/** Nothing if it is gone, or is no longer the problem that was set. @param {App} app @param {Item} item */
export function problemOf({ problems, release }, item) {
  if (release?.hasOldKey(item)) return undefined;
  return problems.find(({ name, key_version }) => name === item.name && key_version === item.key_version);
}

/** In the order of the items. @param {App} app @param {Item[]} items @returns {Promise<(Whole | undefined)[]>} */
export function wholeProblems(app, items) {
  const listed = items.map((item) => problemOf(app, item));
  return Promise.all(listed.map(async (problem) => problem && { ...problem, ...(await dataFile(problem.details)) }));
}

/** The label that the problem's own page has for a choice. @param {App} app @param {Item} item @param {string} seen */
export function ownLabel(app, item, seen) {
  return item.order[problemOf(app, item)?.choices.findIndex(({ label }) => label === seen) ?? -1];
}

/** It has no title or topic, which would hint at the answer.
 * @param {App} app @param {Whole} problem @param {Item} item @param {(choice: string) => void} onChoice */
export function paperView({ engine }, problem, item, onChoice) {
  const choices = problem.choices.map(({ label }, place) => ({
    ...problem.choices.find((choice) => choice.label === item.order[place]),
    label,
  }));
  const onChange = (/** @type {{ choice: string }} */ { choice }) => onChoice(choice);
  const sheet = answerSheet({ ...problem, choices }, onChange, { engine, request: () => ({}) });
  /** @param {string} choice */
  const fill = (choice) => sheet.fill(answerDraft({ choice }));
  fill(item.choice);
  const element = h(
    "div",
    { class: "exam-paper" },
    h("section", { class: "card stack", "aria-label": "問題文" }, proseView(problem.statement)),
    h("section", { class: "card paper", "aria-label": "プログラムと解答" }, sheet.element),
  );
  return { element, fill };
}
