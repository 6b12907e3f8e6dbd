// The way from a problem to filling in its trace table.

import { h } from "../dom.js";

/** @import { Store } from "../store.js" */
/** @import { Source } from "./types.js" */

/** The record of the latest problem that the site does not list: the user's own, a shared one, or a fresh one. */
export const VISITOR = "predict-visitor";
export const ON_QUESTION = "question/";

/**
 * @param {Store} store
 * @param {Source} problem
 * @param {(() => void) | null} onAnswerShown Null unless the problem asks about a run.
 */
export function predictButtons(store, problem, onAnswerShown) {
  /** @param {string} prefix */
  function open(prefix) {
    const { name, title, statement, texts, blanks, has_line_edits, has_key, shows_answers_of } = problem;
    const visitor = { name, title, statement, texts, blanks, has_line_edits, has_key, shows_answers_of };
    if (texts) store.set(VISITOR, { ...visitor, home: location.hash });
    location.hash = `#/predict/${prefix}${encodeURIComponent(name)}`;
  }

  function openOnQuestion() {
    onAnswerShown?.();
    open(ON_QUESTION);
  }

  return h(
    "div",
    { class: "actions predict-entrance" },
    h("button", { onclick: () => open("") }, "トレース表を埋める"),
    onAnswerShown && h("button", { onclick: openOnQuestion }, "設問の入力で埋める（答えが分かります）"),
  );
}
