// もう一問: a fresh question about a run of a problem's program. Its address is enough to make it again.

import { diagnosticView } from "../diagnostic.js";
import { h } from "../dom.js";
import { problemAddress } from "../history/course.js";
import { History } from "../history/history.js";
import { givenAway, spoilerNotice } from "../history/spoilers.js";
import { solveView } from "../solve.js";
import { freshAddress, freshName } from "./addresses.js";
import { deadEnd, pendingView } from "./pending.js";
import { sourceNamed } from "./sources.js";

/** @import { Fresh } from "./addresses.js" */
/** @import { App, Source } from "./sources.js" */
/** @import { Course } from "../history/course.js" */

const TITLE = "もう一問";

/** @type {{ name: string, reply: any } | undefined} The drill makes a question before it goes to its address. */
let latest;

/**
 * The engine's reply, which has `errors` if no question can be made.
 * @param {App} app
 * @param {Source} source
 * @param {number} seed
 * @param {AbortSignal} signal
 */
export async function makeFresh({ engine }, source, seed, signal) {
  const name = freshName({ source: source.name, seed });
  if (latest?.name === name) return latest.reply;
  const reply = await engine.ask({ op: "fresh", seed, ...(source.texts ?? { problem: source.name }) }, { signal });
  latest = { name, reply };
  return reply;
}

/**
 * @param {App} app
 * @param {Fresh} fresh
 * @param {Course} [course] Without one, it leads to another question from the same problem.
 */
export function freshView(app, { source: name, seed }, course) {
  return pendingView(app, TITLE, "問題を作っています…", async (signal, again) => {
    const source = await sourceNamed(app, name, signal);
    if (!source) return deadEnd("元の問題が見つかりません", h("p", {}, "入れ替えられたか、削除されたようです。"));
    const back = { href: problemAddress(source), label: "元の問題" };
    const history = new History(app.store);
    const unsolved = givenAway(source, app.problems, history);
    if (unsolved.length) return deadEnd(TITLE, spoilerNotice(unsolved, history, again), back);
    const { problem, texts, errors } = await makeFresh(app, source, seed, signal);
    if (errors.length) return deadEnd("この問題からは、新しい問題を作れません", errors.map(diagnosticView), back);
    const next = { href: freshAddress({ source: source.name, seed: seed + 1 }), label: TITLE };
    const question = { ...problem, texts, name: freshName({ source: source.name, seed }), isFresh: true };
    return () => solveView({ ...app, problems: [] }, question, null, course ?? { back, next });
  });
}
