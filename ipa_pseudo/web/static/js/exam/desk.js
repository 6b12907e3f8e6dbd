// A mock exam while it is being sat. It asks the engine nothing, so it can show no verdict, key or run.

import { h, show } from "../dom.js";
import { paperView } from "./paper.js";
import { clock, RECORD } from "./sitting.js";

/** @import { App, Whole } from "./paper.js" */
/** @import { Item, Saved, Sitting } from "./sitting.js" */

const TICK_MILLISECONDS = 250;
const LAST_MINUTES = 5;
const CHANGED = "この問題は、出題した後で変わったため、採点から除きます。次へ進んでください。";

/** @param {App} app @param {Sitting} sitting @param {(Whole | undefined)[]} problems @param {() => void} onOver */
export function deskView(app, sitting, problems, onOver) {
  const { started } = /** @type {Saved} */ (sitting.saved);
  const saved = () => /** @type {Saved} */ (sitting.saved);
  let place = -1;
  /** @type {ReturnType<typeof paperView> | undefined} */
  let paper;

  const title = h("h1", { tabindex: -1 });
  const time = h("b", { role: "timer", "aria-label": "残り時間" });
  const warning = h("p", { class: "caution", role: "status" });
  const question = h("div");
  const numbers = problems.map((_, at) => h("button", { onclick: () => goTo(at) }));
  const later = h("button", { onclick: () => change({ is_for_later: !saved().items[place].is_for_later }) }, "あとで見直す");
  const erase = h("button", { onclick: () => change({ choice: "" }) }, "解答を消す");
  const previous = h("button", { onclick: () => goTo(place - 1) }, "← 前へ");
  const next = h("button", { class: "primary", onclick: () => (place + 1 < problems.length ? goTo(place + 1) : confirm()) });
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog", { class: "card", "aria-label": "提出の確認" }));

  /** @param {number} at */
  function goTo(at) {
    sitting.work(at);
    update();
    scrollTo(0, 0);
    title.focus({ preventScroll: true });
  }

  /** @param {Partial<Item>} changes */
  function change(changes) {
    sitting.work(place, changes);
    update();
  }

  function update() {
    if (!tick()) return;
    const { items, current } = saved();
    const [item, problem] = [items[current], problems[current]];
    if (current !== place) {
      place = current;
      paper = problem && paperView(app, problem, item, (choice) => change({ choice }));
      show(title, `問${place + 1}`, h("span", { class: "muted" }, ` / ${items.length}`));
      show(question, paper?.element ?? h("p", { class: "caution" }, CHANGED));
      show(next, place + 1 < items.length ? "次へ →" : "提出へ");
    }
    paper?.fill(item.choice);
    later.setAttribute("aria-pressed", String(item.is_for_later));
    erase.toggleAttribute("disabled", !item.choice);
    previous.toggleAttribute("disabled", place === 0);
    for (const [at, button] of numbers.entries()) showNumber(button, at, items[at], at === place);
  }

  /** False when it is over: by the clock, or because another tab has handed it in. */
  function tick() {
    const left = sitting.saved?.started === started ? sitting.millisecondsLeft : 0;
    if (!left) {
      onOver();
      return false;
    }
    time.textContent = clock(left);
    if (left <= LAST_MINUTES * 60_000 && !warning.textContent && saved().deadline - started > LAST_MINUTES * 60_000) {
      show(warning, `残りが ${LAST_MINUTES} 分を切りました。`);
      time.classList.add("short");
    }
    return true;
  }

  function confirm() {
    /** @type {(name: string, holds: (item: Item) => boolean) => HTMLElement} */
    const line = (name, holds) => {
      const found = saved().items.flatMap((item, at) => (holds(item) ? `問${at + 1}` : []));
      return h("p", {}, h("b", {}, `${name}: `), found.join("、") || "なし");
    };
    const actions = [
      h("button", { onclick: () => dialog.close() }, "解答に戻る"),
      h("button", { class: "primary", onclick: handIn }, "提出して採点する"),
    ];
    const lines = [line("未解答", (item) => !item.choice), line("あとで見直す", (item) => item.is_for_later)];
    show(dialog, h("div", { class: "stack" }, h("h2", {}, "提出しますか"), lines, h("div", { class: "actions" }, actions)));
    dialog.showModal();
  }

  function handIn() {
    sitting.settle();
    sitting.handIn();
    onOver();
  }

  const element = h(
    "article",
    { class: "stack exam-desk" },
    h("header", {}, title, h("span", {}, h("span", { class: "muted" }, "残り "), time), h("button", { onclick: confirm }, "提出")),
    warning,
    h("nav", { class: "exam-numbers", "aria-label": "解答状況" }, numbers),
    question,
    h("div", { class: "actions exam-erase" }, erase),
    h("footer", {}, previous, later, next),
    dialog,
  );

  const settle = () => sitting.saved?.started === started && sitting.settle();
  const listening = new AbortController();
  // A phone may discard a hidden page without telling it.
  document.addEventListener("visibilitychange", () => document.hidden && settle(), listening);
  addEventListener("pagehide", settle, listening);
  const ticking = setInterval(tick, TICK_MILLISECONDS);
  const unwatch = app.store.watch((/** @type {string} */ name) => name === RECORD && update());

  function destroy() {
    listening.abort();
    clearInterval(ticking);
    unwatch();
    settle();
  }

  sitting.resume();
  sitting.work(saved().current);
  queueMicrotask(update); // it may find the exam over, and by then the caller can destroy this view
  return { element, destroy };
}

/** @param {HTMLElement} button @param {number} place @param {Item} item @param {boolean} isCurrent */
function showNumber(button, place, { choice, is_for_later }, isCurrent) {
  show(button, h("span", {}, place + 1, is_for_later && "★"), h("b", {}, choice || "－"));
  button.setAttribute("aria-label", `問${place + 1} ${choice || "未解答"}${is_for_later ? " あとで見直す" : ""}`);
  button.setAttribute("aria-current", String(isCurrent));
  button.classList.toggle("answered", Boolean(choice));
  button.classList.toggle("later", is_for_later);
}
