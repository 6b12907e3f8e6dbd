// A user's own questions in the store. What comes back from there is trusted no more than a link.

import { freshBySource } from "../drill/addresses.js";

/** @import { App, Entry, Listed, Paste, Texts } from "./types.js" */
/** @typedef {Texts & { title: string, added: number, paste: Paste | null }} Kept `paste` is null if it came by link. */
/** @typedef {{ questions: Listed[], answers: Record<string, string> }} Paper */

const FOLDER = "own/";

/** @param {unknown} value */
const textOf = (value) => (typeof value === "string" ? value : "");

/** @param {unknown} value */
const textsIn = (value) => Object.fromEntries(Object.entries(value ?? {}).map(([key, text]) => [key, textOf(text)]));

/** @type {(value?: any) => Paste} */
export const pasteOf = (value) => ({
  text: textOf(value?.text),
  corrections: textsIn(value?.corrections),
  call: textOf(value?.call),
  supplied: textsIn(value?.supplied),
});

/** @type {(value: any) => Texts} */
export const textsOf = (value) => ({
  listing: textOf(value?.listing),
  problem_file: textOf(value?.problem_file),
  ...(value?.prose === "markdown" && { prose: "markdown" }),
});

/** @type {(value?: any) => Paper} */
export const paperOf = (value) => ({
  questions: Array.isArray(value?.questions) ? value.questions.filter(Boolean) : [],
  answers: textsIn(value?.answers),
});

/**
 * @param {App["store"]} store
 * @param {string} name
 * @returns {Kept | undefined}
 */
export function kept(store, name) {
  const value = store.get(name);
  if (!value) return undefined;
  const paste = value.paste ? pasteOf(value.paste) : null;
  return { ...textsOf(value), title: textOf(value.title), added: Number(value.added) || 0, paste };
}

/**
 * The newest first.
 * @param {App["store"]} store
 */
export function allKept(store) {
  return store
    .names(FOLDER)
    .flatMap((name) => {
      const question = kept(store, name);
      return question ? [{ name, ...question }] : [];
    })
    .sort((one, other) => other.added - one.added);
}

/**
 * A name is a digest of the question's files, so keeping the same question twice finds its progress.
 * @param {App["store"]} store
 * @param {Entry} problem
 * @param {Texts} texts
 * @param {Paste | null} paste
 */
export function keep(store, { name, title }, texts, paste) {
  store.set(name, { ...texts, title, added: Date.now(), paste });
}

/**
 * @param {App["store"]} store
 * @param {string} name
 */
export function forget(store, name) {
  for (const record of [name, `answer/${name}`, `solved/${name}`, `history/${name}`, `predict/${name}`])
    store.delete(record);
  for (const folder of ["answer/", "history/"])
    for (const fresh of freshBySource(store, folder).get(name) ?? []) store.delete(folder + fresh);
}
