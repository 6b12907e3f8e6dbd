// A teacher's quizzes in the store.

/** @import { App } from "../own/types.js" */
/** @import { Handout, Quiz, QuizProblem } from "./types.js" */

export const QUIZZES = "quiz/";

/**
 * @param {App["store"]} store
 * @param {string} id
 * @returns {Quiz | undefined}
 */
export function keptQuiz(store, id) {
  const value = store.get(QUIZZES + id);
  if (!Array.isArray(value?.problems)) return undefined;
  return { title: "", changed: 0, handouts: [], ...value, id };
}

/**
 * The one changed last comes first.
 * @param {App["store"]} store
 */
export function keptQuizzes(store) {
  return store
    .names(QUIZZES)
    .flatMap((name) => keptQuiz(store, name.slice(QUIZZES.length)) ?? [])
    .sort((one, other) => other.changed - one.changed);
}

/**
 * @param {App["store"]} store
 * @param {Quiz} quiz
 */
export function saveQuiz(store, quiz) {
  quiz.changed = Math.max(Date.now(), quiz.changed + 1);
  store.set(QUIZZES + quiz.id, quiz);
}

/**
 * Whether another tab has changed it since it was read.
 * @type {(store: App["store"], quiz: Quiz) => boolean}
 */
export const isOutdated = (store, quiz) => keptQuiz(store, quiz.id)?.changed !== quiz.changed;

/**
 * Finding out how a problem stands is no change, so it neither undoes nor disturbs another tab's typing.
 * @param {App["store"]} store
 * @param {Quiz} quiz
 * @param {QuizProblem} problem
 * @param {{ is_sound?: boolean, items?: string[] }} review
 */
export function saveReview(store, quiz, problem, { is_sound: isSound, items }) {
  problem.standing = isSound ? "sound" : "unsound";
  problem.items = items ?? [];
  if (!isOutdated(store, quiz)) store.set(QUIZZES + quiz.id, quiz);
}

/**
 * @param {App["store"]} store
 * @param {{ title?: string, problems?: Partial<QuizProblem>[], handouts?: Handout[] }} contents
 */
export function newQuiz(store, { title = "", problems = [], handouts = [] } = {}) {
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 5);
  /** @type {Quiz} */
  const quiz = { id, title, changed: 0, problems: [], handouts };
  for (const problem of problems) addProblem(quiz, problem);
  saveQuiz(store, quiz);
  store.persist();
  return quiz;
}

/**
 * @param {App["store"]} store
 * @param {Quiz} quiz
 */
export function forgetQuiz(store, { id }) {
  for (const folder of [QUIZZES, "marking/"]) store.delete(folder + id);
}

/**
 * Adds it under a name that is free.
 * @param {Quiz} quiz
 * @param {Partial<QuizProblem>} problem
 */
export function addProblem(quiz, problem) {
  const isTaken = (/** @type {string} */ name) => quiz.problems.some((each) => each.name === name);
  let name = problem.name || "mondai1";
  for (let number = 2; isTaken(name); number++) name = problem.name ? `${problem.name}-${number}` : `mondai${number}`;
  const empty = { title: "", listing: "", problem_file: "", figures: {}, items: [], points: {}, form: null };
  quiz.problems.push({ ...empty, standing: "unchecked", ...problem, name });
}

/** @param {{ title: string }} titled */
export const titleOf = ({ title }) => title.trim() || "（題名なし）";

/**
 * @param {Quiz} quiz
 * @param {string | number} [page]
 */
export const addressOf = ({ id }, page = "") => `#/teach/${id}${page && `/${page}`}`;
