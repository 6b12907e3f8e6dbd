// The box that a question is pasted into, with what was understood of it alongside.

import { failureView } from "../diagnostic.js";
import { h, show } from "../dom.js";
import { EngineError } from "../engine.js";
import { codeBox, setText } from "../keys.js";
import { isReplacement } from "../replacement.js";
import { correctionsSection } from "./corrections.js";
import { paperSection } from "./paper.js";
import { forget, keep, pasteOf } from "./records.js";
import { understoodView } from "./understood.js";

/** @import { App, Paste, Understood } from "./types.js" */

const PAUSE_MILLISECONDS = 400;
const DRAFT = "paste";

/**
 * On the home page, where what is pasted is saved as it is typed. With `earlier`, it corrects a question that is kept.
 * @param {App} app
 * @param {{ name: string, paste: Paste }} [earlier]
 * @returns {{ element: HTMLElement, destroy: () => void }}
 */
export function bringSection(app, earlier) {
  const { engine, store } = app;
  let paste = earlier?.paste ?? pasteOf(store.get(DRAFT));
  let pause = 0;
  let readings = 0;
  let isAnswering = false;

  /** @type {HTMLTextAreaElement} */
  const box = codeBox({
    rows: 4,
    placeholder: "問題文、プログラム、解答群を、まとめて貼り付けます。PDF はここにドロップできます。",
    oninput: () => retype(box.value),
  });
  const understood = h("section", { class: "stack understood", "aria-label": "読み取った内容" });
  const corrections = correctionsSection(amend);
  const paper = earlier ? null : paperSection(app, { onPick: begin, onAnswer: (answer) => amend({}, { answer }) });
  const clearer = h("button", { onclick: () => begin("") }, "消す");
  const element = h(
    "section",
    { class: "card bring", "aria-label": "自分の問題を持ち込む" },
    h(
      "div",
      { class: "stack" },
      h("label", { class: "field" }, "手元の問題を貼り付ける", box),
      h(
        "div",
        { class: "actions" },
        paper?.opener,
        clearer,
        h("span", { class: "muted" }, "問題は、この端末の外へは送られません。"),
      ),
      paper?.element,
    ),
    understood,
    corrections.element,
  );
  paper?.acceptDrops(element);

  /** @param {string} text */
  function retype(text) {
    if (!paste.text.trim() || isReplacement(paste.text, text)) return begin(text);
    // The parts are cut anew, so only the right letter still applies.
    const { answer } = paste.corrections;
    change({ ...paste, text, corrections: answer === undefined ? {} : { answer } });
  }

  /**
   * @param {string} text
   * @param {string} [answer] From an answer sheet.
   */
  function begin(text, answer) {
    show(understood);
    corrections.close();
    change(pasteOf({ text, corrections: answer ? { answer } : {} }));
    // A copy often ends with the answer, which a box that follows the caret would show.
    requestAnimationFrame(() => box.scrollTo(0, 0));
  }

  /** @type {import("./corrections.js").Amend} */
  function amend(changes, parts = {}) {
    change({ ...paste, ...changes, corrections: { ...paste.corrections, ...parts } });
  }

  /** @param {Paste} changed */
  function change(changed) {
    if (!earlier) store.set(DRAFT, changed);
    load(changed);
  }

  /** @param {Paste} changed */
  function load(changed) {
    paste = changed;
    const isEmpty = !paste.text.trim();
    setText(box, paste.text);
    paper?.mark(paste.text);
    understood.hidden = corrections.element.hidden = clearer.hidden = isEmpty;
    isAnswering = understood.contains(document.activeElement);
    understood.inert = true; // what it shows, and would open, belongs to the text as it was
    if (!understood.hasChildNodes())
      show(understood, h("p", { class: "waiting" }, h("span", { class: "spinner" }), "問題を読んでいます…"));
    stopReading();
    if (!isEmpty) pause = setTimeout(read, PAUSE_MILLISECONDS);
  }

  function stopReading() {
    clearTimeout(pause);
    readings++;
  }

  async function read() {
    const reading = readings;
    try {
      const reply = await engine.ask({ op: "understand", ...paste });
      if (reading !== readings) return;
      if (reply.questions && paper) return paper.list(reply.questions);
      corrections.fill(paste, reply);
      show(understood, understoodView(reply, paste, { amend, open: () => open(reply) }));
      if (!reply.problem) corrections.open();
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      if (reading !== readings) return;
      show(understood, failureView(error.message), h("button", { onclick: () => load(paste) }, "もう一度読む"));
    }
    understood.inert = false;
    if (isAnswering) understood.querySelector(".asking textarea, .primary")?.focus();
  }

  /** @param {Understood} reply */
  function open({ problem, texts }) {
    if (!problem || !texts) return;
    keep(store, problem, texts, paste);
    store.persist();
    if (!earlier) store.delete(DRAFT);
    else if (earlier.name !== problem.name) forget(store, earlier.name);
    location.hash = `#/${problem.name}`;
  }

  load(paste);
  const unwatch = store.watch(
    (/** @type {string} */ name) => !earlier && name === DRAFT && load(pasteOf(store.get(DRAFT))),
  );

  function destroy() {
    unwatch();
    stopReading();
    paper?.destroy();
  }

  return { element, destroy };
}
