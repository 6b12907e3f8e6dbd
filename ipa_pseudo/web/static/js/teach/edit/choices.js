// The choices, or none for a written answer, and the other answers that the teacher has accepted.

import { h, show } from "../../dom.js";
import { codeBox } from "../../keys.js";
import { card } from "../pieces.js";

/** @import { Choice } from "../types.js" */
/** @import { Editing } from "./editing.js" */

const LABELS = "アイウエオカキクケコサシスセソタチツテト";

/**
 * @param {Editing} editing
 * @param {HTMLElement} suggester The button that asks for choices.
 * @param {HTMLElement} reply Where it answers.
 */
export function choicesSection(editing, suggester, reply) {
  const { form } = editing;
  const choices = h("div", { class: "stack", "data-field": "choices" });
  const alternatives = h("div", { class: "stack", "data-field": "alternatives" });
  /** @type {string[]} */
  let parts = [];

  /** @type {(choice: Choice, at: number) => HTMLElement} */
  function choiceView(choice, at) {
    const boxes = parts.map((part) => {
      const name = parts.length > 1 ? ` ${part}` : "";
      const box = codeBox({ rows: 1, "aria-label": `選択肢 ${LABELS[at]}${name}`, placeholder: name.trim() });
      box.value = choice.texts[part] ?? "";
      box.addEventListener("input", () => {
        choice.texts[part] = box.value;
        choice.slip = ""; // it told how the old text came about
        editing.type({ choices: form.choices });
      });
      return box;
    });
    const remove = () => editing.change({ choices: form.choices.filter((each) => each !== choice) });
    return h(
      "div",
      { class: "teach-choice field", "data-label": LABELS[at] },
      h("strong", {}, LABELS[at]),
      h("div", {}, boxes),
      h("button", { "aria-label": `選択肢 ${LABELS[at]} を消す`, onclick: remove }, "消す"),
    );
  }

  /** @type {(blank: string, text: string) => HTMLElement} */
  function alternativeView(blank, text) {
    const others = { ...form.alternatives, [blank]: form.alternatives[blank].filter((each) => each !== text) };
    const remove = h("button", { "aria-label": `別解 ${text} を外す`, onclick: () => editing.change({ alternatives: others }) }, "外す");
    return h("div", { class: "teach-choice" }, h("strong", {}, blank), h("code", {}, text), remove);
  }

  function draw() {
    const hasChoices = form.choices.length > 0;
    const add = () => editing.change({ choices: [...form.choices, { texts: {}, slip: "" }] });
    show(suggester, hasChoices ? "誤答をもう一つ提案" : "選択肢を提案してもらう");
    show(
      choices,
      !hasChoices && h("p", { class: "muted" }, "今は記述式です。字句が違っても、同じ動きをする解答は正解になります。"),
      form.choices.map(choiceView),
      h(
        "div",
        { class: "actions" },
        suggester,
        form.choices.length < LABELS.length && h("button", { onclick: add }, "選択肢を足す"),
        hasChoices && h("button", { onclick: () => editing.change({ choices: [] }) }, "記述式に戻す"),
      ),
    );
    const accepted = parts.flatMap((blank) => (form.alternatives[blank] ?? []).map((text) => alternativeView(blank, text)));
    show(alternatives, accepted.length > 0 && [h("h3", {}, "認めた別解"), accepted]);
  }

  /**
   * @param {string[]} asked What a choice has a text for.
   * @param {string | null} right
   */
  function update(asked, right) {
    if (asked.length && asked.join() !== parts.join()) {
      parts = asked;
      draw();
    }
    for (const row of choices.querySelectorAll(".teach-choice")) row.classList.toggle("right", row.dataset.label === right);
  }

  return { element: card("選択肢", choices, reply, alternatives), draw, update };
}
