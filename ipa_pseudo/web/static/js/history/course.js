// The order in which problems are studied, and the filter that the list and 次の問題 share.

import { History, wasMissed } from "./history.js";

/** @import { Problem, Records, Standing } from "./history.js" */
/** @typedef {Problem & { title: string, level?: string, topic?: string, shows_answers_of?: string[] }} Listed */
/** @typedef {{ level: string, topic: string, result: string }} Filter An empty field lets everything through. */
/** @typedef {{ href: string, label: string, onward?: string }} Link `onward` is its label on a button, if that differs. */
/** @typedef {{ back: Link, next?: Link, remark?: string }} Course Where a problem's page leads, and why it was set. */

const LEVELS = ["ITパスポート", "基本情報", "応用情報"];
export const FILTER = "filter";
export const TO_LIST = { href: "#/", label: "問題の一覧" };

/** @type {Record<string, { name: string, holds: (standing: Standing) => boolean }>} */
export const RESULTS = {
  missed: { name: "間違えた問題だけ", holds: wasMissed },
  unsolved: { name: "未正解の問題だけ", holds: ({ state }) => state !== "solved" },
  alone: { name: "自力で正解した問題", holds: ({ state, help }) => state === "solved" && help === "alone" },
  helped: {
    name: "ヒントや正解を見た問題",
    holds: ({ help }) => help === "hinted" || help === "shown",
  },
  outdated: { name: "見直しが必要な問題", holds: ({ state }) => state === "outdated" },
};

/**
 * The easier exams first, and otherwise as given, except that a problem waits for those whose answers it shows.
 * @template {Listed} T
 * @param {T[]} problems
 */
export function inStudyOrder(problems) {
  const levels = [...LEVELS, ...problems.map((problem) => problem.level)];
  const waiting = problems.toSorted((one, other) => levels.indexOf(one.level) - levels.indexOf(other.level));
  /** @type {T[]} */
  const ordered = [];
  while (waiting.length) {
    const ready = waiting.findIndex((problem) => !givenAwayBy(problem, waiting).length);
    ordered.push(...waiting.splice(Math.max(ready, 0), 1)); // none is ready if they show each other's
  }
  return ordered;
}

/**
 * Those of `problems` whose answers `problem` shows.
 * @param {Listed} problem
 * @param {Listed[]} problems
 */
export function givenAwayBy({ name: own, shows_answers_of: names = [] }, problems) {
  return problems.filter(({ name }) => name !== own && names.includes(name));
}

/**
 * As it was last set, without a level or a topic that the site no longer offers.
 * @param {Records} records
 * @param {Listed[]} problems
 * @returns {Filter}
 */
export function savedFilter(records, problems) {
  const saved = records.get(FILTER);
  /** @type {(field: keyof Filter, values: string[]) => string} */
  const among = (field, values) => (values.length > 1 && values.includes(saved?.[field]) ? saved[field] : "");
  return {
    level: among("level", valuesOf("level", problems)),
    topic: among("topic", valuesOf("topic", problems)),
    result: among("result", Object.keys(RESULTS)),
  };
}

/**
 * @param {"level" | "topic"} field
 * @param {Listed[]} problems
 */
export function valuesOf(field, problems) {
  return [...new Set(problems.flatMap((problem) => problem[field] || []))];
}

/**
 * @template {Listed} T
 * @param {T[]} problems
 * @param {Filter} filter
 * @param {History} history
 */
export function filtered(problems, { level, topic, result }, history) {
  return problems.filter(
    (problem) =>
      (!level || problem.level === level) &&
      (!topic || problem.topic === topic) &&
      (!result || RESULTS[result].holds(history.standing(problem))),
  );
}

/**
 * The next that the list shows, whether or not it still shows `problem` itself.
 * @param {Records} records
 * @param {Listed[]} problems
 * @param {Problem} problem
 * @returns {Listed | undefined}
 */
export function nextProblem(records, problems, problem) {
  const later = problems.slice(problems.findIndex(({ name }) => name === problem.name) + 1);
  return filtered(later, savedFilter(records, problems), new History(records))[0];
}

/** @type {(href: string) => Link} */
export const toNext = (href) => ({ href, label: "次の問題", onward: "次の問題へ" });

/**
 * Through the list of problems.
 * @param {Records} records
 * @param {Listed[]} problems
 * @param {Problem} problem
 * @returns {Course}
 */
export function listCourse(records, problems, problem) {
  const next = nextProblem(records, problems, problem);
  return { back: TO_LIST, next: next && toNext(problemAddress(next)) };
}

/** @param {{ name: string, isOwn?: boolean }} problem */
export function problemAddress({ name, isOwn }) {
  return isOwn ? `#/${name}` : `#/problem/${encodeURIComponent(name)}`;
}
