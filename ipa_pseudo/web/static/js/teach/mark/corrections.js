// Correcting a problem after the test, and whose score that moved.

import { h, show } from "../../dom.js";
import { answerText, versionTag } from "./pieces.js";

/** @import { Change, Correction, Decide, Decisions, Marks } from "./types.js" */

/**
 * @param {Marks} marks
 * @param {Decisions} decisions
 * @param {Decide} decide
 */
export function correctionsSection(marks, decisions, decide) {
  return h(
    "section",
    { class: "card stack", "aria-label": "出題の訂正" },
    h("h2", {}, "出題の訂正"),
    correctionForm(marks, decide),
    h("ul", { class: "mk-decided" }, decisions.corrections.map((each) => correctionRow(marks, each, decide))),
    marks.changes.map(changeView),
  );
}

/**
 * @param {Marks} marks
 * @param {Decide} decide
 */
function correctionForm(marks, decide) {
  /** @type {(options: string[][]) => HTMLSelectElement} */
  const select = (options) => h("select", { onchange: update }, options.map(([value, text]) => h("option", { value }, text)));
  const item = select(marks.items.map(({ key, title }) => [key, title]));
  const kind = select(Object.entries(marks.corrections));
  /** @type {HTMLSelectElement} */
  const version = h("select", { onchange: () => hasChoices() && update() });
  const versionField = h("label", { class: "field" }, "版", version);
  const answerField = h("label", { class: "field" });
  /** @type {HTMLInputElement | HTMLSelectElement} */
  let answer;

  const hasChoices = () => Object.keys(marks.items[item.selectedIndex].choices).length > 0;

  function update() {
    const { choices, versions } = marks.items[item.selectedIndex];
    // One letter is a different choice in each version, so the teacher says whose letter it is.
    version.required = kind.value !== "everyone" && hasChoices();
    const labels = versions.map((label) => h("option", { value: label, selected: label === version.value }, `${label} 版`));
    show(version, h("option", { value: "" }, version.required ? "選んでください" : "全ての版"), labels);
    versionField.hidden = version.disabled = versions.length === 0;
    const offered = choices[version.value] ?? (versions.length ? [["", "先に版を選んでください"]] : Object.values(choices)[0]);
    answer = hasChoices()
      ? h("select", {}, offered.map(([value, text]) => h("option", { value }, text)))
      : h("input", { required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
    answerField.hidden = answer.disabled = kind.value === "everyone";
    show(answerField, "正解にする解答", answer);
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const given = answer.disabled ? "" : answer.value;
    const correction = { item: item.value, kind: kind.value, answer: given, version: version.disabled ? "" : version.value };
    decide((decisions) => ({ ...decisions, corrections: [...without(decisions, correction), correction] }));
  }

  update();
  return h(
    "form",
    { class: "mk-fields", onsubmit },
    h("label", { class: "field" }, "訂正する問", item),
    h("label", { class: "field" }, "訂正の内容", kind),
    versionField,
    answerField,
    h("button", { "data-key": "correct" }, "訂正する"),
  );
}

/**
 * @param {Decisions} decisions
 * @param {Correction} correction
 */
function without({ corrections }, correction) {
  const said = (/** @type {Correction} */ { item, kind, answer, version }) => JSON.stringify([item, kind, answer, version]);
  return corrections.filter((other) => said(other) !== said(correction));
}

/**
 * @param {Marks} marks
 * @param {Correction} correction
 * @param {Decide} decide
 */
function correctionRow(marks, correction, decide) {
  const { item, kind, answer, version } = correction;
  const title = marks.items.find(({ key }) => key === item)?.title ?? item;
  const onclick = () => decide((decisions) => ({ ...decisions, corrections: without(decisions, correction) }));
  return h(
    "li",
    {},
    h("span", {}, `${title} `, versionTag(version), `${marks.corrections[kind]} `, answer ? answerText(answer) : null),
    h("button", { onclick }, "取り消す"),
  );
}

/** @param {Change} change */
function changeView({ cause, moves }) {
  return [
    h("h3", {}, `${cause}: ${moves.length ? `${moves.length} 人の得点が変わりました` : "得点が変わった人はいません"}`),
    h(
      "ul",
      { class: "mk-moves" },
      moves.map(({ student, before, after }) => h("li", {}, h("span", {}, student), ` ${before} → ${after} 点`)),
    ),
  ];
}
