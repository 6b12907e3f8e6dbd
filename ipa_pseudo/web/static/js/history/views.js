// A problem's history in words: its mark, its attempts, and what to solve before it.

import { h, show } from "../dom.js";
import { givenAwayBy, problemAddress } from "./course.js";
import { HINTS } from "./hints.js";

/** @import { Listed } from "./course.js" */
/** @import { Entry, History, Standing } from "./history.js" */

const HELP = { alone: "（自力）", hinted: "（ヒントあり）", shown: "（正解を見た後）", earlier: "" };
const HAPPENINGS = {
  missed: "× 不正解",
  solved: "○ 正解",
  hint: "ヒントを見た",
  key: "正解を見た",
  afresh: "解き直しを始めた",
  imported: "ファイルにあった解答",
};
const TIME = new Intl.DateTimeFormat("ja", { dateStyle: "short", timeStyle: "short" });

/** @param {Standing} standing */
export function standingMark({ state, help, misses }) {
  if (state === "new") return null;
  if (state === "outdated") return h("span", { class: "mark outdated" }, "！ 要見直し（問題が更新）");
  if (state === "missed") return h("span", { class: "mark wrong" }, misses ? "× 間違えた" : "× 解かずに正解を見た");
  const how = help === "alone" && misses ? `（自力・${misses + 1} 回目）` : HELP[help];
  return h("span", { class: "mark correct" }, `○ 正解済み${how}`);
}

/**
 * Those whose answers `problem` shows, and that are still to be solved.
 * @param {Listed} problem
 * @param {Listed[]} problems
 * @param {History} history
 */
export function toSolveFirst(problem, problems, history) {
  return givenAwayBy(problem, problems).filter((other) => history.standing(other).state !== "solved");
}

/**
 * The parts of a problem's page that follow its history. `update` draws them again.
 * @param {Listed} problem
 * @param {Listed[]} problems
 * @param {History} history
 * @param {() => void} onAfresh
 */
export function historyParts(problem, problems, history, onAfresh) {
  const mark = h("span");
  const notices = h("div", { class: "stack" });
  const log = h("ol", { class: "attempts" });
  const attempts = h("details", { class: "card" }, h("summary", {}, "これまでの記録"), log);
  const afresh = h("button", { onclick: onAfresh }, "最初から解き直す");

  /** @param {boolean} hasDraft */
  function update(hasDraft) {
    const [standing, entries] = [history.standing(problem), history.entries(problem)];
    show(mark, standingMark(standing));
    show(
      notices,
      standing.state === "outdated" &&
        caution("前に解いた後で、この問題のプログラムか正解が変わりました。もう一度採点してください。"),
      toSolveFirst(problem, problems, history).map((other) =>
        caution("この問題には、", linkTo(other), "の答えが載っています。先にそちらを解いてください。"),
      ),
    );
    show(log, entries.toReversed().map(entryView));
    attempts.hidden = !entries.length;
    afresh.hidden = !hasDraft && (entries.at(-1)?.kind ?? "afresh") === "afresh";
  }

  return { mark, notices, attempts, afresh, update };
}

/** @param {unknown[]} words */
function caution(...words) {
  return h("p", { class: "caution" }, words);
}

/** @param {Listed} problem */
function linkTo(problem) {
  return h("a", { href: problemAddress(problem) }, `「${problem.title}」`);
}

/** @param {Entry} entry */
function entryView({ kind, at, answer, hint }) {
  return h(
    "li",
    {},
    h("span", { class: "muted" }, at && new Date(at).getTime() ? TIME.format(at) : "以前"),
    h("b", {}, HAPPENINGS[kind] ?? kind, hint ? `（${HINTS[hint - 1]}）` : null),
    answer ? h("code", {}, answer) : null,
  );
}
