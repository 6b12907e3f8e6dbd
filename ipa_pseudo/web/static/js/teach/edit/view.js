// One problem of a quiz: its form, whether it is sound, and its preview.

import { diagnosticView } from "../../diagnostic.js";
import { h, show } from "../../dom.js";
import { Panel } from "../../panel.js";
import { proofreader } from "../../proofreader.js";
import { card, standingView } from "../pieces.js";
import { addressOf, saveQuiz, saveReview, titleOf } from "../records.js";
import { choicesSection } from "./choices.js";
import { Editing } from "./editing.js";
import { inputsSection } from "./inputs.js";
import { relabelled } from "./marks.js";
import { programSection } from "./program.js";
import { proseSection } from "./prose.js";
import { previewView, reviewView } from "./review.js";

/** @import { App, View } from "../../own/types.js" */
/** @import { Form, Quiz } from "../types.js" */

const AS_IT_CAME = "この問題は、この画面では書き換えられない形なので、そのまま使います。";
// Changing these alone leaves a problem as sound as it was.
const WORDING = ["title", "explanation"];

/**
 * @param {App} app
 * @param {Quiz} quiz
 * @param {number} number
 * @returns {View}
 */
export function editView({ engine, store }, quiz, number) {
  const draft = quiz.problems[number - 1];
  const waiting = () => h("p", { class: "waiting" }, h("span", { class: "spinner" }), "確かめています…");
  const review = h("section", { class: "card stack verdict", "aria-label": "問題の検査", "aria-live": "polite", tabindex: -1 }, waiting());
  // On a narrow screen the review is far below what is being typed.
  const standing = h("span", {}, standingView("unchecked"));
  const preview = h("div", { class: "stack preview" });
  const previewCard = card("学生に見える形", preview);
  const reader = proofreader(read);
  const panels = { "teach-draft": new Panel(engine), "teach-suggest": new Panel(engine) };
  let edits = 0;
  let isReviewed = false;

  /** @param {string[]} names */
  function onChange(names) {
    edits++;
    draft.title = draft.form?.title ?? "";
    if (!names.every((name) => WORDING.includes(name))) {
      [draft.standing, isReviewed] = ["unchecked", false];
      show(standing, standingView("unchecked"));
      review.ariaBusy = "true";
      // Its remedies belong to the form as it was.
      if (review.contains(document.activeElement)) review.focus({ preventScroll: true });
      for (const button of review.querySelectorAll("button")) button.disabled = true;
      for (const panel of Object.values(panels)) panel.outdate();
    }
    saveQuiz(store, quiz);
    reader.soon();
  }

  async function read() {
    const asked = edits;
    const reply = await engine.ask({ op: "teach-preview", draft });
    if (asked !== edits) return;
    previewCard.hidden = !reply.problem;
    if (reply.problem) show(preview, previewView(reply.problem));
    sections?.update(reply);
    if (isReviewed || asked !== edits) return;
    const verified = await engine.ask({ op: "teach-verify", draft });
    if (asked !== edits) return;
    saveReview(store, quiz, draft, verified);
    [isReviewed, review.ariaBusy] = [true, "false"];
    show(standing, standingView(draft.standing));
    review.classList.toggle("correct", draft.standing === "sound");
    show(review, verified.findings ? reviewView(verified, sections) : verified.errors.map(diagnosticView));
  }

  /** @type {(op: keyof typeof panels, name: string) => [HTMLElement, HTMLElement]} */
  function helper(op, name) {
    const onclick = async () => {
      const reply = await panels[op].ask({ op, draft }, "考えています…", () => []);
      if (reply?.changes) sections?.change(reply.changes);
    };
    return [h("button", { onclick }, name), panels[op].element];
  }

  /** @param {Form} form */
  function sectionsOf(form) {
    const editing = new Editing(form, onChange, () => keepingFocus(() => all.forEach((each) => each.draw())));
    const program = programSection(editing);
    const prose = proseSection(editing, draft.figures);
    const inputs = inputsSection(editing, ...helper("teach-draft", "範囲を下書きしてもらう"));
    const choices = choicesSection(editing, ...helper("teach-suggest", ""));
    const all = [program, prose, inputs, choices];
    /** @type {Record<string, string> | undefined} */
    let blanks;

    /** A blank's label is its place, so one that is added or undone renames those after it. @param {Record<string, string>} now */
    function follow(now) {
      const before = blanks;
      if (form.ask !== "blanks") return;
      blanks = now;
      if (!before || Object.keys(before).join() === Object.keys(now).join()) return;
      for (const choice of form.choices) choice.texts = relabelled(choice.texts, before, now);
      draft.points = relabelled(draft.points, before, now);
      editing.change({ alternatives: relabelled(form.alternatives, before, now) });
    }

    editing.draw();
    return {
      elements: all.map((each) => each.element),
      change: (/** @type {Partial<Form>} */ changes) => editing.change(changes),
      goTo: (/** @type {string} */ field) =>
        enter(element.querySelector(`[data-field=${field}] :is(textarea, input, button)`)),
      update(/** @type {any} */ reply) {
        program.mark(reply.mistakes ?? [], reply.colours ?? []);
        if (reply.parts) follow(reply.parts);
        choices.update(Object.keys(reply.parts ?? {}), reply.right);
      },
    };
  }

  const sections = draft.form && sectionsOf(draft.form);
  const back = (/** @type {string} */ kind) => h("a", { class: kind, href: addressOf(quiz) }, "問題の一覧へ戻る");
  previewCard.hidden = true;
  /** @type {HTMLElement} */
  const element = h(
    "div",
    { class: "stack" },
    h("div", { class: "actions teach-ends" }, h("h2", {}, `問${number}`), back("")),
    h(
      "div",
      { class: "teach-edit" },
      h("div", { class: "stack" }, sections?.elements ?? h("p", { class: "said" }, AS_IT_CAME)),
      h("div", { class: "stack teach-beside" }, review, previewCard),
    ),
    h("div", { class: "actions" }, back("button"), h("span", { class: "muted" }, "書いたものは、自動で保存されています。")),
    h("div", { class: "actions teach-ends teach-standing" }, standing, h("button", { onclick: () => review.focus() }, "検査の結果へ")),
  );
  reader.now();

  function destroy() {
    edits++;
    reader.cancel();
    for (const panel of Object.values(panels)) panel.cancel();
  }

  return { title: `問${number} ${titleOf(draft)}`, element, destroy };
}

/** @param {Element | null} control */
function enter(control) {
  control?.closest("details")?.setAttribute("open", "");
  if (control instanceof HTMLElement) control.focus();
}

/** A button that redraws its own section would send the keyboard back to the top of the page. @param {() => void} draw */
function keepingFocus(draw) {
  const section = document.activeElement?.closest("[data-field]");
  draw();
  if (!(section instanceof HTMLElement) || document.activeElement !== document.body) return;
  section.tabIndex = -1;
  section.focus({ preventScroll: true });
}
