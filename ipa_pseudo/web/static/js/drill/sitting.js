// A drill under way: asking the engine what comes next, and setting it.

import { diagnosticView } from "../diagnostic.js";
import { h } from "../dom.js";
import { answerDraft, answerText } from "../draft.js";
import { filtered, savedFilter, toNext } from "../history/course.js";
import { History } from "../history/history.js";
import { allKept } from "../own/records.js";
import { solveView } from "../solve.js";
import { NEXT_IN_DRILL, freshAddress, randomSeed } from "./addresses.js";
import { makeFresh } from "./fresh.js";
import { deadEnd, pendingView } from "./pending.js";
import { inFull, sourceNamed } from "./sources.js";
import { subjectsOf } from "./subjects.js";

/** @import { App, Source } from "./sources.js" */
/** @import { Course } from "../history/course.js" */
/** @typedef {{ name: string, is_fresh: boolean, reason: keyof typeof REASONS }} Pick */

export const TITLE = "ドリル";
const TO_SETUP = { href: "#/drill", label: TITLE };
const REASONS = { review: "復習", new: "初めての問題", first: "先に解く問題", more: "練習" };

/** @type {Pick[]} What has been set since the page was loaded. */
const picks = [];
/** @type {Set<string>} The problems from which no fresh question could be made. */
const barren = new Set();

/**
 * @param {string} name Of the problem, or of the one that a fresh question was made from.
 * @returns {Course}
 */
export function drillCourse(name) {
  const last = picks.at(-1);
  const remark = last?.name === name ? REASONS[last.reason] : undefined;
  return { back: TO_SETUP, next: toNext(NEXT_IN_DRILL), remark };
}

/** Goes on to the question's own address, so that a reload keeps the question. @param {App} app */
export function nextView(app) {
  return pendingView(app, TITLE, "次の問題を選んでいます…", async (signal) => {
    const { sources, wanted } = await range(app, signal);
    const subjects = subjectsOf(app.store, sources, wanted);
    const seed = randomSeed();
    for (;;) {
      const request = {
        op: "drill",
        subjects: subjects.map((each) => ({ ...each, can_be_varied: !barren.has(each.name) })),
        recent: picks.map(({ name }) => name),
        seed,
      };
      const { next: pick, errors } = await app.engine.ask(request, { signal });
      const source = sources.find(({ name }) => name === pick?.name);
      if (!source) return deadEnd("出せる問題がありません", errors.map(diagnosticView), TO_SETUP);
      if (!pick.is_fresh || !(await makeFresh(app, source, seed, signal)).errors.length)
        return () => goTo(app, pick, source, seed);
      barren.add(source.name);
    }
  });
}

/**
 * @param {App} app
 * @param {string} name
 */
export function problemView(app, name) {
  return pendingView(app, TITLE, "問題を開いています…", async (signal) => {
    const source = await sourceNamed(app, name, signal);
    if (!source) return deadEnd("問題が見つかりません", h("p", {}, "入れ替えられたか、削除されたようです。"), TO_SETUP);
    const problem = await inFull(source);
    return () => solveView(app, problem, null, drillCourse(name));
  });
}

/**
 * The user's own questions have no level or topic, so they join only a drill on everything.
 * @param {App} app
 * @param {AbortSignal} signal
 */
async function range(app, signal) {
  const { level, topic } = savedFilter(app.store, app.problems);
  const sources = [...app.problems];
  for (const { name } of level || topic ? [] : allKept(app.store)) {
    const own = await sourceNamed(app, name, signal);
    if (own) sources.push(own);
  }
  return { sources, wanted: filtered(sources, { level, topic, result: "" }, new History(app.store)) };
}

/**
 * @param {App} app
 * @param {Pick} pick
 * @param {Source} source
 * @param {number} seed
 */
function goTo({ store }, pick, source, seed) {
  picks.push(pick);
  if (!pick.is_fresh) putAnswerAway(store, source);
  const fresh = freshAddress({ source: source.name, seed }).replace("#/", "#/drill/");
  location.replace(pick.is_fresh ? fresh : `#/drill/problem/${encodeURIComponent(source.name)}`);
  return { element: h("div") };
}

/**
 * A problem that comes back starts afresh, with its last answer kept in the history. One that is half done is left.
 * @param {App["store"]} store
 * @param {Source} source
 */
function putAnswerAway(store, source) {
  const [history, record] = [new History(store), `answer/${source.name}`];
  if (!history.isRoundSettled(source)) return;
  history.add(source, { kind: "afresh", answer: answerText(answerDraft(store.get(record))) });
  store.set(record, answerDraft());
}
