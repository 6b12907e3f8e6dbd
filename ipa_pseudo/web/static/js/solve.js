// One problem: read it, answer it, run it, and ask for the key.

import { answerSheet } from "./answer.js";
import { h } from "./dom.js";
import { answerDraft, answerText } from "./draft.js";
import { freshAddress, randomSeed } from "./drill/addresses.js";
import { listCourse } from "./history/course.js";
import { History } from "./history/history.js";
import { historyParts } from "./history/views.js";
import { onSubmitKey, signKeys } from "./keys.js";
import { proseView } from "./listing.js";
import { Panel } from "./panel.js";
import { stepperSection } from "./running.js";
import { listingTabs } from "./tabs.js";
import { trialSection } from "./trial.js";
import { cautionView, verdictView, withoutHints } from "./verdict.js";

export function solveView({ problems, engine, store }, problem, aside, course) {
  const record = `answer/${problem.name}`;
  const history = new History(store);
  const { back, next, remark } = course ?? listCourse(store, problems, problem);
  const hasAddress = problem.texts ? Boolean(store.get(problem.name)) : true;
  const again = (attributes) =>
    hasAddress && h("a", { ...attributes, href: freshAddress({ source: problem.name, seed: randomSeed() }) }, "もう一問");
  const isChoice = problem.choices.length > 0;
  let draft = answerDraft(store.get(record));

  const request = () => ({ ...sourceOf(problem), ...sheet.fields() });
  const onChange = (changes) => {
    load({ ...draft, ...changes });
    store.set(record, draft);
  };
  let tabs;
  const framed = (listing) =>
    (tabs = listingTabs(listing, { engine, request: () => ({ ...request(), input: trial.input() }) })).element;
  const sheet = answerSheet(problem, onChange, { engine, request, framed });
  const verdict = new Panel(engine);
  const stepper = stepperSection(engine);
  const onHelp = (kind) => note({ kind });
  const trial = trialSection({ engine, store, problem, request, stepper, onHelp, onInput: tabs.update });
  const key = keySection(engine, problem, () => note({ kind: "key" }));
  const past = historyParts(problem, problems, history, startAfresh);
  const showPast = () => past.update(Boolean(answerText(draft)));

  function load(changed) {
    draft = changed;
    sheet.fill(draft);
    for (const part of [verdict, trial.panel, stepper]) part.outdate();
    tabs.update();
    showPast();
  }

  function note(happening) {
    history.add(problem, happening);
    store.persist();
    showPast();
  }

  function startAfresh() {
    note({ kind: "afresh", answer: answerText(draft) });
    load(answerDraft());
    store.set(record, draft);
    stepper.destroy();
    key.element.open = past.attempts.open = false;
    trial.panel.show();
    verdict.show();
    goTo();
  }

  /** To the box of a blank, or else to that of the line edits, or else to the first. */
  function goTo(label) {
    tabs.showListing();
    const boxes = [...sheet.element.querySelectorAll("textarea, input")];
    const own = boxes.find((box) => box.closest(".gap")?.dataset.label === label);
    (own ?? (label && problem.has_line_edits ? boxes.at(-1) : boxes[0]))?.focus();
  }

  async function check() {
    if (!problem.can_be_judged) return;
    if (sheet.isEmpty())
      return verdict.say(isChoice ? "解答群から一つ選んでください。" : "解答を入力してから採点してください。");
    const asked = request();
    const onStep = (input, divergence) => stepper.open({ ...asked, input }, divergence);
    const actions = [
      h("button", { onclick: key.open }, problem.isFresh ? "トレース表と解説" : "解説を読む"),
      problem.isFresh && h("button", { onclick: () => stepper.open(asked) }, "ステップ実行で見る"),
      again({ class: "button quiet" }),
      next && h("a", { class: "button", href: next.href }, `${next.onward ?? next.label} →`),
      !next && h("a", { class: "button", href: "#/" }, "一覧へ戻る"),
    ];
    const taken = history.hintsTaken(problem);
    const onHint = (hint) => {
      note({ kind: "hint", hint });
      if (answerText(sheet.fields()) === answerText(asked)) sheet.mark(reply);
    };
    const reply = await verdict.ask({ op: "check", ...asked }, "採点しています…", (it) =>
      problem.isFresh
        ? freshVerdictView(it, onStep, actions)
        : verdictView(it, { onStep, onItem: goTo, actions, hints: { taken, onHint, onKey: key.open } }),
    );
    if (!reply?.verdict) return;
    sheet.mark(taken ? reply : withoutHints(reply));
    const kind = { correct: "solved", wrong: "missed" }[reply.verdict];
    if (kind) note({ kind, answer: answerText(asked) });
    if (kind === "missed" && problem.isFresh) note({ kind: "key" });
  }

  const paper = h(
    "section",
    { class: "card paper", "aria-label": "プログラムと解答", onkeydown: onSubmitKey(check) },
    sheet.element,
  );
  const isTyped = !isChoice && (problem.blanks.length > 0 || problem.has_line_edits);
  const shortcut = problem.has_line_edits ? "Ctrl+Enter で採点" : "Enter で採点";
  const submit = problem.can_be_judged && h("button", { class: "primary", onclick: check }, "採点する");
  const bar = [
    isTyped && sheet.note,
    isTyped && signKeys(paper, { withNewline: true }),
    submit && h("span", { class: "muted shortcut" }, shortcut),
    submit,
  ];
  if (bar.some(Boolean)) paper.append(h("div", { class: isTyped ? "bar floating" : "bar" }, bar));
  sheet.fill(draft);
  showPast();
  // The styles need its height to keep it beside the results without ever hiding its last lines.
  const sizer = new ResizeObserver(() => paper.style.setProperty("--height", `${paper.offsetHeight}px`));
  sizer.observe(paper);

  const results = h(
    "div",
    { class: "stack results" },
    verdict.element,
    trial.element,
    problem.can_be_judged && key.element,
    past.attempts,
    aside,
  );
  const element = h(
    "article",
    { class: "stack" },
    h(
      "header",
      { class: "heading" },
      h(
        "p",
        { class: "tags" },
        h("a", { href: back.href }, `← ${back.label}`),
        [remark, problem.level, problem.topic].filter(Boolean).map(tag),
        next && h("a", { class: "next", href: next.href }, `${next.label} →`),
      ),
      h("h1", {}, problem.title),
      h("div", { class: "actions" }, past.mark, again({ class: "again" }), !problem.isFresh && past.afresh),
      past.notices,
    ),
    h("div", { class: "solve" }, statementView(problem), paper, results),
    stepper.element,
  );
  const unwatch = store.watch((name) => (name === record ? load(answerDraft(store.get(record))) : showPast()));

  function destroy() {
    unwatch();
    sizer.disconnect();
    sheet.destroy();
    tabs.destroy();
    stepper.destroy();
    for (const panel of [verdict, trial.panel, key.panel]) panel.cancel();
  }

  return { title: problem.title, element, destroy };
}

/** There are always more fresh questions, so a miss is explained at once, with no hints first. */
function freshVerdictView(reply, onStep, [toTable, toStepper, ...onward]) {
  const element = verdictView(reply, { onStep, actions: [toTable, toStepper, onward] });
  if (reply.verdict === "wrong") element.append(h("div", { class: "actions" }, toTable, onward));
  return element;
}

function sourceOf(problem) {
  return problem.texts ?? { problem: problem.name };
}

function statementView({ statement, source }) {
  return h(
    "section",
    { class: "card stack", "aria-label": "問題文", hidden: !statement && !source },
    proseView(statement),
    source && h("p", { class: "muted" }, "出典: ", source),
  );
}

function tag(text) {
  return h("span", { class: "tag" }, text);
}

/** The key is not in the page until this is opened. */
function keySection(engine, problem, onShown) {
  const panel = new Panel(engine);
  const summary = h("summary", {}, "正解と解説を見る");
  const ontoggle = () =>
    element.open && panel.ask({ op: "reveal", ...sourceOf(problem) }, "読み込んでいます…", keyView);
  const element = h("details", { class: "card key", ontoggle }, summary, panel.element);

  function keyView({ key, answer, explanation, cautions }) {
    if (answer || Object.keys(key).length) onShown();
    const claim = problem.choices.find((choice) => choice.label === answer && !choice.fills);
    const rows = claim ? [[answer, claim.text]] : Object.entries(key);
    return [
      h("h3", {}, answer ? `正解: ${answer}` : rows.length ? "解答例" : "正解は分かりません"),
      cautions.map(({ message }) => cautionView(message)),
      h(
        "dl",
        {},
        rows.map(([label, text]) => [h("dt", {}, label), h("dd", {}, h("code", {}, text))]),
      ),
      explanation ? [h("h3", {}, "解説"), proseView(explanation)] : null,
    ];
  }

  function open() {
    element.open = true;
    summary.focus();
  }

  return { element, panel, open };
}
