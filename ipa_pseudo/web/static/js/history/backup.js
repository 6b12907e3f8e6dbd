// All that is saved as one file, and such a file merged into what is saved. Merging only ever adds.

import { answerDraft, answerText } from "../draft.js";
import { FILTER } from "./course.js";
import { FOLDER, merged } from "./history.js";

/**
 * @typedef {object} Records The part of a `Store` that is needed here.
 * @property {(folder: string) => string[]} names
 * @property {(name: string) => any} get
 * @property {(name: string, value: unknown) => boolean} receive False if it could not be saved.
 *
 * @typedef {{ exported: number, records: Record<string, unknown> }} Backup
 *
 * @typedef {object} Merge The names of the file's records, by what became of them.
 * @property {string[]} added
 * @property {string[]} logged Answers that differ from those here, and went into their problems' histories.
 * @property {string[]} left Other drafts that differ from those here, and stay in the file.
 * @property {string[]} unsaved
 */

const FORMAT = "ipa-run-work";
const VERSION = 1;
const ANSWERS = "answer/";
const QUIZZES = "quiz/";
const MARKINGS = "marking/";
const FOREIGN = "ipa-run が書き出したファイルではないか、途中で切れています。何も変更していません。";
const NEWER = "新しい版の ipa-run が書き出したファイルです。ページを読み込み直してください。何も変更していません。";

/** @param {Records} store */
export function exportWork(store) {
  const names = store.names("").filter((name) => name !== FILTER);
  const records = Object.fromEntries(names.sort().map((name) => [name, store.get(name)]));
  return JSON.stringify({ format: FORMAT, version: VERSION, exported: Date.now(), records }, null, 1);
}

/**
 * Throws a message for the reader.
 * @param {string} text
 * @returns {Backup}
 */
export function readBackup(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch (cause) {
    throw new Error(FOREIGN, { cause });
  }
  if (file?.format === FORMAT && file.version > VERSION) throw new Error(NEWER);
  const isWhole = file?.version === VERSION && Number.isFinite(file.exported) && file.records?.constructor === Object;
  if (!isWhole || file.format !== FORMAT) throw new Error(FOREIGN);
  return file;
}

/**
 * Merging the same file again changes nothing.
 * @param {Records} store
 * @param {Backup} backup
 */
export function importWork(store, { exported, records }) {
  /** @type {Merge} */
  const merge = { added: [], logged: [], left: [], unsaved: [] };

  /** @type {(name: string, value: unknown) => boolean} */
  function save(name, value) {
    if (isSame(store.get(name), value)) return false;
    const isSaved = store.receive(name, value);
    if (!isSaved) merge.unsaved.push(name);
    return isSaved;
  }

  for (const [name, theirs] of Object.entries(withQuizzesApart(store, records))) {
    const ours = store.get(name);
    if (name.startsWith(FOLDER)) {
      if (save(name, merged(theirs, ours))) merge.added.push(name);
    } else if (isEmpty(ours)) {
      if (!isEmpty(theirs) && save(name, theirs)) merge.added.push(name);
    } else if (name.startsWith(ANSWERS)) {
      const [answer, own] = [theirs, ours].map((draft) => answerText(answerDraft(draft)));
      const log = FOLDER + name.slice(ANSWERS.length);
      const entry = { kind: "imported", at: exported, answer };
      if (answer && answer !== own && save(log, merged([entry], store.get(log)))) merge.logged.push(name);
    } else if (!name.startsWith("own/") && !isEmpty(theirs) && !isSame(ours, theirs)) {
      merge.left.push(name); // an own question's name is a digest of its files, so that one is here already
    }
  }
  return merge;
}

/**
 * A teacher's quiz that differs from the one here comes in as another quiz, with the rulings on its answers.
 * @param {Records} store
 * @param {Record<string, any>} records
 */
function withQuizzesApart(store, records) {
  const apart = { ...records };
  for (const [name, theirs] of Object.entries(records)) {
    const ours = store.get(name);
    if (!name.startsWith(QUIZZES) || !ours || !theirs) continue;
    delete apart[name];
    if (ours.changed === theirs.changed) continue;
    const id = name.slice(QUIZZES.length);
    const copy = `${id}-${theirs.changed}`;
    if (!store.get(QUIZZES + copy)) apart[QUIZZES + copy] = { ...theirs, id: copy, title: `${theirs.title}（ファイルから）` };
    apart[MARKINGS + copy] = records[MARKINGS + id];
    delete apart[MARKINGS + id];
  }
  return apart;
}

/** @type {(one: unknown, other: unknown) => boolean} */
const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(value: unknown) => boolean} */
const isEmpty = (value) => (typeof value === "object" ? Object.values(value ?? {}).every(isEmpty) : !value);
