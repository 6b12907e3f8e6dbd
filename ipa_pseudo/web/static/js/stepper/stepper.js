// The stepper: load a run, and offer it as steps, as a trace table and as line counts.

import { borrowedView } from "../borrowed.js";
import { h, show } from "../dom.js";
import { cutView } from "./cut.js";
import { record } from "./recording.js";
import { stageView } from "./stage.js";
import { tablesView } from "./tables.js";
import { load, replace } from "./waiting.js";

const TABS = { steps: "ステップ", trace: "トレース表", counts: "実行回数" };

/**
 * `request` is a request of the JSON interface without `op`. `step` is where to open, if not at the learner's own code.
 * `note` is a verdict's divergence, explained at its step. `destroy` abandons whatever is still being asked.
 */
export function mountStepper(container, { engine, request, note, step = note?.step }) {
  const root = h("div", { class: "stepper", tabindex: -1 });
  show(container, root);
  const abandon = load(
    root,
    engine.state === "ready" ? "実行を記録しています…" : "実行エンジンを読み込んでいます…",
    (signal) => record(engine, request, step, signal),
    (recording, signal) => open(root, recording, step, note, signal, { engine, request: () => request }),
  );
  return {
    destroy() {
      abandon();
      root.remove();
    },
  };
}

function open(root, recording, step, note, signal, source) {
  const { run } = recording;
  const stage = stageView(recording, note, source);
  const tables = tablesView(recording, (at) => {
    choose("steps", at);
    root.focus({ preventScroll: true });
  });
  const cut = run.is_cut ? cutView(recording) : null;
  const tabs = Object.entries(TABS).map(([name, label]) =>
    h("button", { type: "button", name, onclick: () => choose(name) }, label),
  );

  function choose(name, at = stage.player.step) {
    for (const tab of tabs) tab.setAttribute("aria-pressed", tab.name === name);
    stage.element.hidden = name !== "steps";
    tables.element.hidden = name === "steps";
    rest();
    return name === "steps" ? stage.player.go(() => at) : tables[name](at);
  }

  function rest() {
    stage.player.pause();
    tables.abandon();
  }

  function onkeydown(event) {
    // The keys are the page's own again once the reader has scrolled away.
    const { top, bottom } = stage.element.getBoundingClientRect();
    if (bottom > 0 && top < innerHeight) stage.press(event);
  }

  document.addEventListener("keydown", onkeydown, { signal });
  signal.addEventListener("abort", rest);
  signal.addEventListener("abort", stage.destroy);
  replace(
    root,
    h(
      "div",
      { class: "st-top" },
      h("div", { class: "st-tabs", role: "group", "aria-label": "表示" }, tabs),
      h("code", { class: "st-input" }, run.input),
    ),
    borrowedView(run),
    cut?.element,
    stage.element,
    tables.element,
  );
  stage.player.step = recording.route.first;
  // The step comes first, because the engine may answer only one request at a time.
  choose("steps", step ?? recording.route.first).then(() => signal.aborted || cut?.follow(signal));
}
