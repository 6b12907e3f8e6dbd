// A question that shows a program with its key filled in must not give away blanks that are still to be solved.

import { h } from "../dom.js";
import { givenAwayBy, problemAddress } from "./course.js";

/** @import { Listed } from "./course.js" */
/** @import { History } from "./history.js" */
/** @typedef {Listed & { blanks?: string[], has_line_edits?: boolean, has_key?: boolean }} Source */

/** Line edits count, and so do blanks whose key is not known. @param {Source} problem */
export function hasBlanks({ blanks, has_line_edits, has_key }) {
  return Boolean(blanks?.length || has_line_edits || has_key);
}

/**
 * The problems, itself among them, whose unsolved blanks `problem` would answer if it were shown with its key.
 * @param {Source} problem
 * @param {Source[]} problems
 * @param {History} history
 */
export function givenAway(problem, problems, history) {
  return [...givenAwayBy(problem, problems), problem].filter((each) => hasBlanks(each) && !history.knowsKey(each));
}

/**
 * Stands in for such a question. Agreeing is recorded as seeing the keys.
 * @param {Source[]} unsolved What `givenAway` gave.
 * @param {History} history
 * @param {() => void} onAgreed
 * @returns {HTMLElement}
 */
export function spoilerNotice(unsolved, history, onAgreed) {
  function agree() {
    for (const problem of unsolved) history.add(problem, { kind: "key" });
    onAgreed();
  }

  const titles = unsolved.map(({ title }) => `「${title}」`);
  return h(
    "section",
    { class: "card stack" },
    h("p", { class: "caution" }, "この先には、まだ解いていない", titles, "の正解が出てきます。"),
    h(
      "div",
      { class: "actions" },
      h("a", { class: "button primary", href: problemAddress(unsolved[0]) }, "先に解く"),
      h("button", { onclick: agree }, "正解を見て進む"),
    ),
    h("p", { class: "muted" }, "進むと、「正解を見た」と記録されます。"),
  );
}
