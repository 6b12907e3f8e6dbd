// A teacher's quizzes in the store.

/** @import { App } from "../own/types.js" */
/** @import { Quiz } from "./types.js" */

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
  store.set(QUIZZES + quiz.id, { ...quiz, changed: Date.now() });
}
