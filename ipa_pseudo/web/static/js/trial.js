// Trying a problem's program on one of its cases, or on a call of the learner's own.

import { h } from "./dom.js";
import { typedInput } from "./draft.js";
import { codeBox, onSubmitKey } from "./keys.js";
import { Panel } from "./panel.js";
import { predictButtons } from "./predict/entrance.js";
import { run } from "./running.js";

const OWN = "own";
const CUT_AT = 200; // a longer case is shown only in part

/** `request()` gives the problem with the answer as it now stands. */
export function trialSection({ engine, store, problem, request, stepper, onHelp, onInput }) {
  const panel = new Panel(engine);
  const asksAboutARun = Boolean(problem.asks_value) || problem.choices.some((choice) => !choice.fills);
  const code = codeBox({ rows: 2, enterkeyhint: "go", placeholder: "関数名(引数, …) や N=5" });
  const stdin = codeBox({ rows: 2 });
  const own = h(
    "div",
    { class: "stack", hidden: true },
    h("label", { class: "field" }, "呼出し", code),
    h("label", { class: "field" }, "標準入力", stdin),
  );
  const inputs = h(
    "select",
    { onchange: choose },
    problem.cases.map((text, at) => h("option", { value: at + 1 }, text)),
    (asksAboutARun || !problem.cases.length) &&
      h("option", { value: "" }, asksAboutARun ? "設問の入力（答えが分かります）" : "入力なし"),
    h("option", { value: OWN }, "自分で入力する…"),
  );

  let lastCase = problem.cases[0] ?? "";

  /** The learner's own input starts as the case that they were looking at, which shows how one is written. */
  function choose() {
    own.hidden = inputs.value !== OWN;
    lastCase = problem.cases[inputs.value - 1] ?? lastCase;
    if (own.hidden || code.value || stdin.value || [...lastCase].length >= CUT_AT) return;
    code.value = lastCase;
  }

  function outdate() {
    panel.outdate();
    stepper.outdate();
    onInput();
  }

  function asked() {
    if (asksAboutARun && !inputs.value) onHelp("key");
    if (asksAboutARun && inputs.value === OWN) onHelp("hint");
    return { ...request(), input: input() };
  }

  function input() {
    if (inputs.value === OWN) return typedInput(code.value, stdin.value) ?? { code: "" };
    return inputs.value ? { case: Number(inputs.value) } : undefined;
  }

  const start = () => run(panel, asked());
  const canBorrow = problem.has_key && (problem.blanks.length > 0 || problem.has_line_edits);
  const element = h(
    "section",
    { class: "card stack trial", onkeydown: onSubmitKey(start), oninput: outdate },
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
    predictButtons(store, problem, asksAboutARun ? () => onHelp("key") : null),
  );
  return { element, panel, input };
}
