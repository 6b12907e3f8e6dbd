// What the engine is told of each problem, so that it can choose the drill's next question.

import { FOLDER, History } from "../history/history.js";
import { hasBlanks } from "../history/spoilers.js";
import { freshBySource } from "./addresses.js";

/** @import { Source } from "./sources.js" */
/** @import { Entry, Records } from "../history/history.js" */

const FRESH_ROUNDS = 20; // of each problem: older ones decide nothing, and a request has a size limit

/** @param {Entry} entry */
const bare = ({ kind, at }) => ({ kind, at: Math.round(at) });

/**
 * @param {Records & { names(folder: string): string[] }} store
 * @param {Source[]} sources
 * @param {Source[]} wanted
 */
export function subjectsOf(store, sources, wanted) {
  const history = new History(store);
  const fresh = freshBySource(store, FOLDER);

  /** Each question is a round of its own. @param {Source} source */
  function freshEntries({ name: source }) {
    const logs = (fresh.get(source) ?? []).map((name) => history.entries({ name })).filter((log) => log.length);
    const latest = logs.sort(([one], [other]) => one.at - other.at).slice(-FRESH_ROUNDS);
    return latest.flatMap((log) => [{ kind: "afresh", at: 0 }, ...log.map(bare)]);
  }

  return sources.map((source) => ({
    name: source.name,
    is_wanted: wanted.includes(source),
    has_blanks: hasBlanks(source),
    can_be_judged: source.can_be_judged,
    shows_answers_of: source.shows_answers_of,
    entries: history.underKey(source).map(bare),
    fresh_entries: freshEntries(source),
  }));
}
