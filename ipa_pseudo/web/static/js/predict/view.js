// Fill in the trace table: `#/predict/NAME`, or `#/predict/question/NAME` for the run that the problem asks about.

import { problemNamed } from "../address.js";
import { h, show } from "../dom.js";
import { problemAddress } from "../history/course.js";
import { History } from "../history/history.js";
import { givenAway, spoilerNotice } from "../history/spoilers.js";
import { proseView } from "../listing.js";
import { Panel } from "../panel.js";
import { dataFile } from "../site/data.js";
import { dockView } from "./dock.js";
import { ON_QUESTION, VISITOR } from "./entrance.js";
import { Progress } from "./progress.js";
import { listingView, tableView } from "./sheet.js";

/** @import { App, View } from "../own/types.js" */
/** @import { Exercise, Source } from "./types.js" */

const TITLE = "トレース表を埋める";
const SEEDS = 1_000_000;

/**
 * @param {App & { problems: Source[] }} app
 * @param {string} rest What follows `#/predict/` in the address, decoded.
 * @returns {Promise<View>}
 */
export async function predictView({ engine, store, problems }, rest) {
  const onQuestion = rest.startsWith(ON_QUESTION);
  const problem = await sourceNamed(store, problems, rest.slice(onQuestion ? ON_QUESTION.length : 0));
  if (!problem) return notFound();
  const record = `predict/${onQuestion ? ON_QUESTION : ""}${problem.name}`;
  const history = new History(store);
  const panel = new Panel(engine);
  const stage = h("div", { class: "predict-stage" });
  const home = problem.home?.startsWith("#/") ? problem.home : problemAddress(problem);
  const header = h("header", {}, h("a", { href: home }, "← 問題へ"), h("h1", {}, problem.title));

  /** @type {(source: Source, seed: number) => Promise<void>} */
  async function open(source, seed) {
    const unsolved = givenAway(source, problems, history);
    if (unsolved.length) return askFirst(unsolved, () => open(source, seed));
    show(stage, panel.element);
    const request = { op: "predict", ...(source.texts ?? { problem: source.name }), seed, on_question: onQuestion };
    const exercise = await panel.ask(request, "トレース表を用意しています…", () => []);
    if (!exercise?.predictions) return;
    const another = () => (onQuestion ? toOtherInputs(source) : open(source, seed + 1));
    const begin = () => sit(stage, { exercise, seed, statement: source.statement, store, record, another });
    if (exercise.tells_answer && !history.knowsKey(source)) askFirst([source], begin);
    else begin();
  }

  /** @type {(unsolved: Source[], onAgreed: () => void) => void} */
  function askFirst(unsolved, onAgreed) {
    const notice = spoilerNotice(unsolved, history, onAgreed);
    if (unsolved[0] === problem) notice.querySelector("a")?.setAttribute("href", home);
    show(stage, notice);
  }

  const saved = store.get(record)?.seed;
  open(problem, Number.isSafeInteger(saved) ? saved : Math.floor(Math.random() * SEEDS));
  const element = h("article", { class: "predict" }, header, stage);
  return { title: `${problem.title}：${TITLE}`, element, destroy: () => panel.cancel() };
}

/**
 * @param {HTMLElement} stage
 * @param {{ exercise: Exercise, seed: number, statement?: string, store: App["store"], record: string, another: () => void }} sitting
 */
function sit(stage, { exercise, seed, statement, store, record, another }) {
  let progress = new Progress(exercise, seed, store.get(record));
  const pane = (/** @type {string} */ label) => h("section", { class: "pane", tabindex: 0, "aria-label": label });
  const [code, table, listing] = [pane("プログラム"), pane("トレース表"), h("div")];
  const dock = h("section", { class: "dock", tabindex: -1, "aria-label": "予想", "aria-live": "polite" });
  show(code, statement && h("details", {}, h("summary", {}, "問題文"), proseView(statement)), listing);
  show(stage, h("p", { class: "input" }, "入力: ", h("code", {}, exercise.input)), code, table, dock);

  const actions = {
    answer: (/** @type {number} */ offer) => change(() => progress.answer(offer)),
    carryOn: () => change(() => progress.carryOn()),
    again: () => change(() => (progress = new Progress(exercise, seed))),
    another,
  };

  /** @param {() => unknown} act */
  function change(act) {
    act();
    draw();
    dock.focus({ preventScroll: true });
  }

  function draw() {
    store.set(record, progress.saved);
    show(listing, listingView(exercise, progress));
    show(table, tableView(progress));
    show(dock, dockView(exercise, progress, actions));
    table.scrollTop = table.scrollHeight;
    const line = code.querySelector("[aria-current]");
    if (line instanceof HTMLElement) code.scrollTop = line.offsetTop - code.clientHeight / 3;
  }

  draw();
}

/** @param {Source} problem */
function toOtherInputs({ name }) {
  location.hash = `#/predict/${encodeURIComponent(name)}`;
}

/**
 * @param {App["store"]} store
 * @param {Source[]} problems
 * @param {string} name
 * @returns {Promise<Source | undefined>}
 */
async function sourceNamed(store, problems, name) {
  const visitor = store.get(VISITOR);
  if (visitor?.name === name) return visitor;
  const listed = problemNamed(problems, name);
  return listed?.details ? { ...listed, ...(await dataFile(listed.details)) } : undefined;
}

/** @returns {View} */
function notFound() {
  const advice = h("p", {}, `問題のページを開いて、「${TITLE}」を選んでください。`);
  const toList = h("a", { href: "#/" }, "問題の一覧へ");
  return { title: TITLE, element: h("section", { class: "card notice" }, h("h1", {}, "問題が見つかりません"), advice, toList) };
}
