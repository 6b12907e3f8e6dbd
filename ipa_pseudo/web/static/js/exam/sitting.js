// The latest mock exam as it is saved: its questions, answers and clock. Nothing here touches the page.

import { History } from "../history/history.js";

/**
 * @typedef {object} Item As the engine gives it, and takes it back to be marked.
 * @property {string} name
 * @property {string} key_version
 * @property {string[]} order For each place, the problem's own label of the choice that stands there.
 * @property {string} choice By the label that the candidate saw.
 * @property {boolean} is_for_later
 * @property {boolean} was_opened
 * @property {number} milliseconds
 *
 * @typedef {object} Mark
 * @property {"correct" | "wrong" | "unanswered" | "changed" | "unsound"} outcome
 * @property {string} title
 * @property {string} topic
 * @property {string} choice
 * @property {string} answer
 * @property {number} milliseconds
 * @property {"solved" | "missed" | null} attempt
 *
 * @typedef {{ name: string, correct: number, counted: number, milliseconds: number }} Tally
 * @typedef {{ marks: Mark[], total: Tally, fields: Tally[], topics: Tally[] }} Result
 *
 * @typedef {object} Saved Times are in milliseconds since 1970.
 * @property {Item[]} items
 * @property {number} started
 * @property {number} deadline
 * @property {number} current
 * @property {number} since From when the time is still to be added to the current question.
 * @property {number} handed_in 0 until then.
 * @property {Result} [result]
 */

export const RECORD = "exam/last";

/** It keeps nothing itself, so two tabs work on one exam. */
export class Sitting {
  #records;
  #now;

  /** @param {import("../history/history.js").Records} records */
  constructor(records, now = () => Date.now()) {
    this.#records = records;
    this.#now = now;
  }

  /** It comes from storage or a file, so its shape is not trusted. @returns {Saved | undefined} */
  get saved() {
    const saved = this.#records.get(RECORD);
    const hasItems = Array.isArray(saved?.items) && saved.items.every(isItem) && saved.items[saved.current];
    if (!hasItems || ![saved.started, saved.deadline, saved.since, saved.handed_in].every(Number.isFinite)) return undefined;
    const { marks, total, fields, topics } = saved.result ?? {};
    const isMarked = total && [marks, fields, topics].every(Array.isArray) && marks.length === saved.items.length;
    return { ...saved, result: isMarked ? saved.result : undefined };
  }

  /** Of real time, whether or not the page was open. 0 once it is handed in. */
  get millisecondsLeft() {
    const { saved } = this;
    return saved && !saved.handed_in ? Math.max(saved.deadline - Math.max(this.#now(), saved.started), 0) : 0;
  }

  /** @param {{ items: Item[], minutes: number }} exam */
  start({ items, minutes }) {
    if (this.millisecondsLeft) return; // another tab has begun one
    const started = this.#now();
    const deadline = started + minutes * 60_000;
    this.#records.set(RECORD, { items, started, deadline, current: 0, since: started, handed_in: 0 });
  }

  /** The time for which the page was closed counts for no question. */
  resume() {
    if (this.millisecondsLeft) this.#records.set(RECORD, { ...this.saved, since: this.#now() });
  }

  /** Adds the time since the last change to the current question. @param {Partial<Saved>} [changes] */
  settle(changes) {
    const { saved } = this;
    if (!saved || saved.handed_in) return;
    const since = Math.min(this.#now(), saved.deadline);
    const milliseconds = saved.items[saved.current].milliseconds + Math.max(since - saved.since, 0);
    const items = changed(saved.items, saved.current, { milliseconds });
    this.#records.set(RECORD, { ...saved, items, since, ...changes });
  }

  /** Goes to a question, and changes it. Nothing is taken after the deadline.
   * @param {number} place @param {Partial<Item>} [changes] */
  work(place, changes) {
    if (!this.millisecondsLeft) return;
    this.settle({ current: place });
    const saved = /** @type {Saved} */ (this.saved);
    this.#records.set(RECORD, { ...saved, items: changed(saved.items, place, { ...changes, was_opened: true }) });
  }

  /** It adds no time to a question, since the page may have been closed until now. */
  handIn() {
    const { saved } = this;
    if (!saved || saved.handed_in) return;
    this.#records.set(RECORD, { ...saved, handed_in: Math.min(this.#now(), saved.deadline) });
  }

  /** Tells the history, once: each attempt begins a new round, so that a miss counts even after an earlier success.
   * @param {number} started Of the exam that was marked. @param {Result} result
   * @param {(item: Item, label: string) => string | undefined} ownLabel */
  finish(started, result, ownLabel) {
    const { saved } = this;
    if (saved?.started !== started || saved.result) return;
    this.#records.set(RECORD, { ...saved, result });
    const history = new History(this.#records);
    for (const [place, { attempt, choice }] of result.marks.entries()) {
      const item = saved.items[place];
      if (!attempt) continue;
      if (history.entries(item).length) history.add(item, { kind: "afresh" });
      history.add(item, { kind: attempt, answer: ownLabel(item, choice) });
    }
  }
}

/** @param {number} milliseconds */
export function clock(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {Item[]} items @param {number} place @param {Partial<Item>} changes */
function changed(items, place, changes) {
  return items.map((item, at) => (at === place ? { ...item, ...changes } : item));
}

/** @param {any} item */
function isItem(item) {
  const hasTexts = [item?.name, item?.key_version, item?.choice].every((text) => typeof text === "string");
  const hasFlags = hasTexts && [item.is_for_later, item.was_opened].every((flag) => typeof flag === "boolean");
  return hasFlags && Array.isArray(item.order) && Number.isInteger(item.milliseconds);
}
