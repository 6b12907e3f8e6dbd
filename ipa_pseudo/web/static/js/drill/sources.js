// The problems that questions are drawn from, the site's and the user's own, in one shape.

import { problemNamed } from "../address.js";
import { EngineError } from "../engine.js";
import { kept, textsOf } from "../own/records.js";
import { dataFile } from "../site/data.js";

/** @import { App as Base, Texts } from "../own/types.js" */
/** @import { Source as Guarded } from "../history/spoilers.js" */
/** @typedef {Guarded & { can_be_judged: boolean, details?: string, texts?: Texts, isOwn?: boolean }} Source */
/** @typedef {Base & { problems: Source[] }} App */

const NOT_LOADED = "問題を読み込めませんでした。通信の状態を確かめて、もう一度試してください。";

/** @type {Map<string, Source>} An own question's name is a digest of its texts, so this never goes stale. */
const described = new Map();

/**
 * Nothing if it is not here, or can no longer be read.
 * @param {App} app
 * @param {string} name
 * @param {AbortSignal} signal
 * @returns {Promise<Source | undefined>}
 */
export async function sourceNamed({ problems, engine, store }, name, signal) {
  const own = name.startsWith("own/") && kept(store, name);
  if (!own) return problemNamed(problems, name);
  if (!described.has(name)) {
    const texts = textsOf(own);
    const { problem } = await engine.ask({ op: "describe", ...texts }, { signal });
    if (problem) described.set(name, { ...problem, name, title: own.title, texts, isOwn: true });
  }
  return described.get(name);
}

/** With its statement and its listing, which the list of problems does without. @param {Source} source */
export async function inFull(source) {
  if (!source.details) return source;
  const details = await dataFile(source.details).catch(() => Promise.reject(new EngineError(NOT_LOADED)));
  return { ...source, ...details };
}
