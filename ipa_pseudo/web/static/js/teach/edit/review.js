// Whether a problem is sound, and the problem as a student sees it.

import { Blanks } from "../../blanks.js";
import { h } from "../../dom.js";
import { listingView, proseView } from "../../listing.js";

/** @import { Entry } from "../../own/types.js" */
/** @import { Finding, Form } from "../types.js" */
/** @typedef {{ change: (changes: Partial<Form>) => void, goTo: (field: string) => void }} Actions */

/** @type {Record<string, string>} */
const TO_FIELD = {
  given: "前提にするクラスへ",
  call: "呼出しへ",
  examples: "入力の例へ",
  ranges: "入力の範囲へ",
  choices: "選択肢へ",
  alternatives: "別解へ",
};

/**
 * @param {{ is_sound?: boolean, findings: Finding[], facts?: [string, string][] }} review
 * @param {Actions | null} actions
 */
export function reviewView({ is_sound: isSound, findings, facts = [] }, actions) {
  return [
    h("h2", {}, isSound ? "○ 出題できます" : "まだ出題できません"),
    findings.map((finding) => findingView(finding, actions)),
    facts.length > 0 && h("dl", { class: "how-read" }, facts.map(([name, text]) => [h("dt", {}, name), h("dd", {}, text)])),
  ];
}

/**
 * @param {Finding} finding
 * @param {Actions | null} actions
 */
function findingView({ is_fault: isFault, title, text, line, field, remedies }, actions) {
  const buttons = actions && [
    ...remedies.map(({ label, changes }) => h("button", { onclick: () => actions.change(changes) }, label)),
    ...(field in TO_FIELD ? [h("button", { onclick: () => actions.goTo(field) }, TO_FIELD[field])] : []),
  ];
  return h(
    "div",
    { class: isFault ? "diagnostic" : "diagnostic warning" },
    h("strong", {}, title, line ? `（${line} 行目）` : null),
    h("p", {}, text),
    Boolean(buttons?.length) && h("div", { class: "actions" }, buttons),
  );
}

/** @param {Entry & { asks_value: { unit: string } | null }} problem */
export function previewView({ statement, given, listing, choices, asks_value: asked }) {
  const blanks = new Blanks();
  const rows = choices.map(({ label, text }) => [h("dt", {}, label), h("dd", {}, h("code", {}, text))]);
  return [
    proseView(statement),
    given.length > 0 && listingView(given, blanks),
    listingView(listing, blanks),
    rows.length > 0 && [h("h3", {}, "解答群"), h("dl", { class: "how-read" }, rows)],
    asked && h("p", {}, "答え ", h("span", { class: "teach-answer" }), ` ${asked.unit}`),
  ];
}
