// The stepper: load a run, and offer it as steps, as a trace table and as line counts.

import { diagnosticView } from "../diagnostic.js";
import { h, show } from "../dom.js";
import { EngineError } from "../engine.js";
import { record, Refusal } from "./recording.js";
import { stageView } from "./stage.js";
import { countsView, traceView } from "./tables.js";
import { count } from "./values.js";

const TABS = { steps: "ステップ", trace: "トレース表", counts: "実行回数" };
// The trace table opens a little before the current step, to show what led to it.
const LEAD_ROWS = 20;
const PAGE_ROWS = 300;

/**
 * `request` is a request of the JSON interface without `op`. `step` is where to open, and `note` is a verdict's
 * divergence, explained at its step. `destroy` abandons whatever is still being asked.
 */
export function mountStepper(container, { engine, request, step = 1, note = null }) {
  const root = h("div", { class: "stepper", tabindex: -1 });
  let life;

  async function load() {
    life = new AbortController();
    const { signal } = life;
    const stop = () => {
      life.abort();
      replace(root, retryView("実行を止めました。", load));
    };
    const doing = engine.state === "ready" ? "実行を記録しています…" : "実行エンジンを読み込んでいます…";
    replace(root, h("p", { class: "st-loading", role: "status" }, doing, h("button", { type: "button", onclick: stop }, "止める")));
    try {
      const first = Math.max(step ?? note?.step ?? 1, 1);
      const recording = await record(engine, request, first, signal);
      if (!signal.aborted) open(root, recording, first, note, signal);
    } catch (error) {
      if (!signal.aborted) replace(root, failureView(error, load));
    }
  }

  show(container, root);
  load();
  return {
    destroy() {
      life.abort();
      root.remove();
    },
  };
}

/** Show new content without losing the keyboard's place. */
function replace(root, ...content) {
  const hadFocus = root.contains(document.activeElement);
  show(root, content);
  if (hadFocus) root.focus({ preventScroll: true });
}

function retryView(message, retry) {
  return h("p", { class: "st-loading", role: "alert" }, message, h("button", { type: "button", onclick: retry }, "もう一度"));
}

function failureView(error, retry) {
  if (error instanceof Refusal) return error.diagnostics.map((each) => diagnosticView(each));
  if (error instanceof EngineError) return retryView(error.message, retry);
  throw error;
}

function open(root, recording, step, note, signal) {
  const { run } = recording;
  const stage = stageView(recording, note, failureView);
  const sheet = h("div", { class: "st-tables", tabindex: -1 });
  const tabs = Object.entries(TABS).map(([name, label]) => h("button", { type: "button", name, onclick: () => choose(name) }, label));
  const traces = new Map();
  let turn = 0;

  function choose(name, at = stage.player.step) {
    turn += 1;
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.name === name);
    stage.element.hidden = name !== "steps";
    sheet.hidden = name === "steps";
    stage.player.pause();
    if (name === "steps") stage.player.go(() => at);
    else showTable(name, name === "trace" && at > PAGE_ROWS ? at - LEAD_ROWS : 1);
  }

  async function showTable(name, from) {
    const mine = ++turn;
    replace(sheet, h("p", { class: "st-loading", role: "status" }, "表を作っています…"));
    try {
      if (!traces.has(from)) traces.set(from, await recording.ask({ op: "trace", from }));
    } catch (error) {
      if (mine === turn && !signal.aborted) replace(sheet, failureView(error, () => showTable(name, from)));
      return;
    }
    if (mine !== turn) return;
    const trace = traces.get(from);
    replace(sheet, name === "trace" ? tracePage(trace, from) : countsView(trace), trace.error && (name === "counts" || !trace.next_step) && diagnosticView(trace.error));
    const row = sheet.querySelector("[aria-current]");
    if (row) row.closest(".st-sheet").scrollTop = row.offsetTop - 120;
  }

  function tracePage(trace, from) {
    const page = (label, first) => h("button", { type: "button", onclick: () => showTable("trace", first) }, label);
    const openStep = (at) => {
      choose("steps", at);
      root.focus({ preventScroll: true });
    };
    return [
      h(
        "div",
        { class: "st-head" },
        h("p", {}, "行を押すと、そのステップを開きます。"),
        from > 1 && page("前の表", Math.max(from - PAGE_ROWS, 1)),
        trace.next_step !== null && trace.next_step <= recording.steps && page("続きの表", trace.next_step),
      ),
      traceView(trace, stage.player.step, openStep),
    ];
  }

  const onkeydown = (event) => {
    const isElsewhere = event.target.closest("dialog") && !event.target.closest("dialog").contains(root);
    if (stage.element.offsetParent && !isElsewhere) stage.press(event);
  };
  document.addEventListener("keydown", onkeydown, { signal });
  signal.addEventListener("abort", () => stage.player.pause());
  replace(
    root,
    h("div", { class: "st-top" }, h("div", { class: "st-tabs", role: "group", "aria-label": "表示" }, tabs), h("code", { class: "st-input" }, run.input)),
    run.is_cut && h("p", { class: "st-notice" }, `実行が長いので、最初の ${count(recording.steps)} ステップだけを表示します。`),
    stage.element,
    sheet,
  );
  choose("steps", step);
}
