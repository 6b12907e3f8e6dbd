// Trying a problem's program on one of its cases, or on a call of the learner's own.

import { h } from "./dom.js";
import { typedInput } from "./draft.js";
import { codeBox, onSubmitKey } from "./keys.js";
import { Panel } from "./panel.js";
import { run } from "./running.js";

const OWN = "own";

/** `request()` gives the problem with the answer as it now stands. */
export function trialSection({ engine, problem, request, stepper }) {
  const panel = new Panel(engine);
  const asksAboutARun = problem.choices.some((choice) => !choice.fills);
  const code = codeBox({ rows: 1, enterkeyhint: "go" });
  const stdin = codeBox({ rows: 2 });
  const own = h(
    "div",
    { class: "stack", hidden: true },
    h("label", { class: "field" }, "呼出し", code),
    h("label", { class: "field" }, "標準入力", stdin),
  );
  const inputs = h(
    "select",
    { onchange: () => (own.hidden = inputs.value !== OWN) },
    problem.cases.map((text, at) => h("option", { value: at + 1 }, text)),
    (asksAboutARun || !problem.cases.length) &&
      h("option", { value: "" }, asksAboutARun ? "設問の入力（答えが分かります）" : "入力なし"),
    h("option", { value: OWN }, "自分で入力する…"),
  );

  function asked() {
    if (inputs.value === OWN) return { ...request(), input: typedInput(code.value, stdin.value) ?? { code: "" } };
    return { ...request(), input: inputs.value ? { case: Number(inputs.value) } : undefined };
  }

  const start = () => run(panel, asked());
  const canBorrow = problem.has_key && (problem.blanks.length > 0 || problem.has_line_edits);
  const element = h(
    "section",
    { class: "card stack trial", onkeydown: onSubmitKey(start) },
    h("h2", {}, "動かしてみる"),
    h("label", { class: "field" }, "入力", inputs),
    own,
    h(
      "div",
      { class: "actions" },
      h("button", { onclick: start }, "実行"),
      h("button", { onclick: () => stepper.open(asked()) }, "ステップ実行"),
    ),
    canBorrow && h("p", { class: "muted" }, "まだ解答していない所には、正解を伏せたまま入れて動かします。"),
    panel.element,
  );
  return { element, panel };
}
