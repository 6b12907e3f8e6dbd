// The answer sheet of a problem: its listing with boxes in the blanks, or its choices, or a box for line edits
// or for a value.

import { Blanks } from "./blanks.js";
import { briefView } from "./diagnostic.js";
import { h, show } from "./dom.js";
import { fillsFor } from "./draft.js";
import { codeBox, setText } from "./keys.js";
import { listingView } from "./listing.js";
import { proofreader } from "./proofreader.js";
import { valueBox } from "./value.js";
import { markView } from "./verdict.js";

const EDITS_EXAMPLE = "5行目 = x ← 0\n8行目の後 = y ← y ＋ 1\n削除 = 10～12";

/** `onChange` gets the fields of the draft that the learner has changed. `request()` gives the problem with its answer.
 * `framed` puts the listing in whatever is to hold it. */
export function answerSheet(problem, onChange, { engine, request, framed = (listing) => listing }) {
  const isChoice = problem.choices.length > 0;
  const wanted = problem.asks_value;
  let draft;
  let unjudged;
  const onFill = (label, text) => onChange({ fills: { ...draft.fills, [label]: text } });
  const blanks = new Blanks(isChoice || wanted ? null : onFill);
  const value = wanted && valueBox(wanted, onFill);
  const choices = problem.choices.map((choice) => choiceRow(choice, () => onChange({ choice: choice.label })));
  const edits = codeBox({ rows: 6, placeholder: EDITS_EXAMPLE, oninput: () => onChange({ edits: edits.value }) });
  const chosen = () => problem.choices.find(({ label }) => label === draft.choice);
  const note = h("div", { class: "note", "aria-live": "polite" });
  const reader = proofreader(async () => {
    const asked = (unjudged = draft);
    const { errors } = await engine.ask({ op: "read", ...request() });
    if (asked === unjudged) underline(errors.filter(({ blank }) => blank && (draft.fills[blank] ?? draft.edits).trim()));
  });

  function underline(found) {
    blanks.underline(found);
    const here = document.activeElement?.closest(".gap")?.dataset.label;
    const first = found.find(({ blank }) => blank === here) ?? found[0];
    show(note, first && briefView(first));
  }

  const element = h(
    "div",
    { class: "stack", oninput: () => !isChoice && !value && reader.soon() },
    problem.given.length > 0 && [h("h2", {}, "〔前提となる宣言〕"), listingView(problem.given, blanks)],
    h("h2", {}, "〔プログラム〕"),
    framed(listingView(problem.listing, blanks)),
    isChoice &&
      h(
        "fieldset",
        { class: "choices" },
        h("legend", {}, "解答群"),
        choices.map((row) => row.element),
      ),
    value?.element,
    problem.has_line_edits && [
      h("label", { class: "field" }, "行の変更", edits),
      h(
        "p",
        { class: "muted" },
        "「5行目 = …」で置換え、「8行目の後 = …」で追加、「削除 = 10～12」で削除です。行番号は変更前のものを使います。",
      ),
    ],
  );

  return {
    element,
    note,
    destroy: reader.cancel,
    /** Shows a draft, with no marks. */
    fill(next) {
      draft = next;
      blanks.fill(isChoice ? (chosen()?.fills ?? {}) : draft.fills);
      value?.fill(draft.fills);
      setText(edits, draft.edits);
      for (const { label, radio } of choices) radio.checked = label === draft.choice;
      this.mark(null);
    },
    mark(verdict) {
      reader.cancel();
      unjudged = null;
      underline([]);
      blanks.mark(verdict);
      value?.mark(verdict && markView(verdict.verdict));
      for (const { label, mark } of choices) show(mark, verdict && label === draft.choice && markView(verdict.verdict));
    },
    /** The answer, as fields of a request. */
    fields() {
      if (isChoice) return { choice: chosen()?.label };
      if (value) return { fills: fillsFor(draft, [wanted.label]) };
      return { fills: fillsFor(draft, problem.blanks), edits: problem.has_line_edits ? draft.edits : "" };
    },
    isEmpty() {
      const { choice = "", edits = "", fills = {} } = this.fields();
      return [choice, edits, ...Object.values(fills)].every((text) => !text.trim());
    },
  };
}

function choiceRow({ label, text, fills }, onchange) {
  const radio = h("input", { type: "radio", name: "choice", value: label, onchange });
  const mark = h("span");
  const parts = Object.entries(fills ?? {});
  const cell = ([blank, answer]) => h("code", {}, h("span", { class: "muted" }, blank, " "), answer);
  const body = h("span", { class: "parts" }, parts.length > 1 ? parts.map(cell) : h("code", {}, text));
  return { label, radio, mark, element: h("label", { class: "choice" }, radio, h("b", {}, label), body, mark) };
}
