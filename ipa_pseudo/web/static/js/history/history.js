// The history of attempts: for each problem a log that only grows, and what it says of where the learner stands.
// Nothing here touches the page. docs/saved-work.md describes the records.

/**
 * @typedef {object} Records The part of a `Store` that is needed here.
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => unknown} set
 *
 * @typedef {{ name: string, key_version?: string }} Problem A question of the user's own has no version.
 *
 * @typedef {object} Happening
 * @property {"missed" | "solved" | "hint" | "key" | "afresh" | "imported"} kind
 * @property {string} [answer] What was judged, or the draft that was set aside.
 * @property {number} [hint] How far the hints went, from 1.
 *
 * @typedef {Happening & { at: number, key_version?: string }} Entry `at` is 0 if the time is not known.
 *
 * @typedef {"alone" | "hinted" | "shown" | "earlier"} Help With "earlier", it was solved before histories were kept.
 *
 * @typedef {object} Standing
 * @property {"new" | "missed" | "solved" | "outdated"} state Looking at the key without solving is a miss.
 * @property {Help} help
 * @property {number} misses Before it was solved.
 * @property {number} at When the state last changed.
 */

export const FOLDER = "history/";

/** @type {Standing} */
const NEW = { state: "new", help: "alone", misses: 0, at: 0 };

export class History {
  #records;

  /** @param {Records} records */
  constructor(records) {
    this.#records = records;
  }

  /**
   * The oldest first. The first release kept only a `solved/` record, which opens the log and is left as it is.
   * @param {Problem} problem
   * @returns {Entry[]}
   */
  entries({ name }) {
    const earlier = this.#records.get(`solved/${name}`) === true ? [{ kind: "solved", at: 0 }] : [];
    return merged(earlier, this.#records.get(FOLDER + name));
  }

  /**
   * What merely repeats the last of its kind, such as the same answer judged again, is not added.
   * @param {Problem} problem
   * @param {Happening} happening
   */
  add(problem, happening) {
    const { name, key_version: version } = problem;
    const last = this.#round(problem).findLast(({ kind }) => kind === happening.kind);
    if (last && last.answer === happening.answer && last.hint === happening.hint && last.key_version === version) return;
    const entries = this.entries(problem);
    const at = Math.max(Date.now(), (entries.at(-1)?.at ?? 0) + 1); // a clock may be set back
    this.#records.set(FOLDER + name, [...entries, { ...happening, at, key_version: version }]);
  }

  /**
   * Starting afresh leaves it as it was, until the new round has an outcome of its own.
   * @param {Problem} problem
   * @returns {Standing}
   */
  standing(problem) {
    const round = roundsOf(this.entries(problem)).findLast((each) => outcomeOf(each).state !== "new") ?? [];
    return isFor(round, problem.key_version) ? outcomeOf(round) : { ...outcomeOf(round), state: "outdated" };
  }

  /**
   * How far the hints have gone since the problem was last started.
   * @param {Problem} problem
   */
  hintsTaken(problem) {
    return Math.max(0, ...this.#round(problem).map(({ hint }) => hint ?? 0));
  }

  /**
   * Whether it was ever solved, or its key shown, since the key last changed.
   * @param {Problem} problem
   */
  knowsKey(problem) {
    return this.underKey(problem).some(({ kind }) => kind === "solved" || kind === "key");
  }

  /**
   * The entries that were not made under another key.
   * @param {Problem} problem
   */
  underKey(problem) {
    return this.entries(problem).filter((entry) => isFor([entry], problem.key_version));
  }

  /**
   * Whether it has been judged, or its key shown, since it was last started.
   * @param {Problem} problem
   */
  isRoundSettled(problem) {
    return outcomeOf(this.#round(problem)).state !== "new";
  }

  /** @param {Problem} problem */
  #round(problem) {
    const round = roundsOf(this.entries(problem)).at(-1) ?? [];
    return isFor(round, problem.key_version) ? round : [];
  }
}

/**
 * Whether it is still to be got right at the first try, with no help.
 * @param {Standing} standing
 */
export function wasMissed({ state, help, misses }) {
  return state !== "new" && (misses > 0 || help === "hinted" || help === "shown");
}

/**
 * Every entry of these logs once, in order of time. They come from storage or a file, so their shape is not trusted.
 * @param {unknown[]} logs
 * @returns {Entry[]}
 */
export function merged(...logs) {
  const entries = logs
    .flatMap((log) => (Array.isArray(log) ? log : []))
    .filter((entry) => typeof entry?.kind === "string" && Number.isFinite(entry.at));
  const distinct = new Map(entries.map((entry) => [JSON.stringify([entry.at, entry.kind, entry.answer]), entry]));
  return [...distinct.values()].sort((one, other) => one.at - other.at);
}

/**
 * A round ends where the problem is started afresh, or its key changes.
 * @param {Entry[]} entries
 */
function roundsOf(entries) {
  /** @type {Entry[][]} */
  const rounds = [[]];
  for (const entry of entries) {
    if (entry.kind === "afresh" || !isFor(rounds[rounds.length - 1], entry.key_version)) rounds.push([]);
    if (entry.kind !== "afresh") rounds[rounds.length - 1].push(entry);
  }
  return rounds;
}

/**
 * @param {Entry[]} round
 * @param {string | undefined} version
 */
function isFor(round, version) {
  return !version || round.every((entry) => (entry.key_version ?? version) === version);
}

/**
 * The first right answer settles it: reading the explanation or trying the other choices afterwards costs nothing.
 * @param {Entry[]} round
 * @returns {Standing}
 */
function outcomeOf(round) {
  let standing = NEW;
  for (const { kind, at } of round) {
    if (kind === "solved") return { ...standing, state: "solved", help: at ? standing.help : "earlier", at };
    if (kind === "missed") standing = { ...standing, state: "missed", misses: standing.misses + 1, at };
    if (kind === "key") standing = { ...standing, state: "missed", help: "shown", at };
    if (kind === "hint" && standing.help === "alone") standing = { ...standing, help: "hinted" };
  }
  return standing;
}
