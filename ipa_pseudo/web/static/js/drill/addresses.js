// The addresses of fresh questions and of the drill, and the names under which fresh questions are saved.

/** @typedef {{ source: string, seed: number }} Fresh All that it takes to make the same question again. */

export const NEXT_IN_DRILL = "#/drill/next";
const SEEDS = 1_000_000;

export const randomSeed = () => 1 + Math.floor(Math.random() * SEEDS);

/** It is the question's address too, after `#/`. @param {Fresh} fresh */
export const freshName = ({ source, seed }) => `fresh/${seed}/${source}`;

/** @param {Fresh} fresh */
export const freshAddress = ({ source, seed }) => `#/${freshName({ source: encodeURIComponent(source), seed })}`;

/**
 * @param {string} name
 * @returns {Fresh | undefined}
 */
export function freshNamed(name) {
  const found = name.match(/^fresh\/(\d{1,15})\/(.+)$/);
  return found ? { source: found[2], seed: Number(found[1]) } : undefined;
}

/**
 * The names of the fresh questions that have a record in `folder`, for each problem that they were made from.
 * @param {{ names(folder: string): string[] }} store
 * @param {string} folder
 */
export function freshBySource(store, folder) {
  /** @type {Map<string, string[]>} */
  const found = new Map();
  for (const name of store.names(folder).map((record) => record.slice(folder.length))) {
    const source = freshNamed(name)?.source;
    if (source) found.set(source, [...(found.get(source) ?? []), name]);
  }
  return found;
}
