// The problems by level and topic, with what has been solved.

import { h, show } from "./dom.js";
import { answerDraft, answerText } from "./draft.js";
import { filtered, problemAddress, savedFilter } from "./history/course.js";
import { filterSelect } from "./history/filters.js";
import { History } from "./history/history.js";
import { keepingSection } from "./history/keeping.js";
import { standingMark, toSolveFirst } from "./history/views.js";
import { bringSection } from "./own/bring.js";
import { allKept } from "./own/records.js";

export { inStudyOrder } from "./history/course.js";

export function problemList({ problems, engine, store }) {
  const bring = bringSection({ engine, store });
  const own = h("div", { class: "levels" });
  const progress = h("div", { class: "progress" });
  const groups = h("div", { class: "levels" });
  const history = new History(store);
  const filter = savedFilter(store, problems);
  const isSolved = (problem) => history.standing(problem).state === "solved";
  const tally = (some) => `${some.length} 問中 ${some.filter(isSolved).length} 問 正解`;

  function update() {
    const everyKept = allKept(store).map(({ name, title }) => ({ name, title, isOwn: true }));
    const kept = filtered(everyKept, { result: filter.result }, history);
    show(own, kept.length > 0 && group("自分の問題", kept));
    own.hidden = !kept.length;
    const solved = problems.filter(isSolved).length;
    show(
      progress,
      h("span", {}, tally(problems)),
      h("progress", { max: problems.length, value: solved, "aria-hidden": "true" }),
    );
    const shown = filtered(problems, filter, history);
    const levels = [...new Set(shown.map((problem) => problem.level))];
    show(
      groups,
      levels.map((level) =>
        group(
          level,
          shown.filter((problem) => problem.level === level),
        ),
      ),
      !shown.length && h("p", {}, "この条件に合う問題はありません。"),
    );
  }

  function group(level, members) {
    return h(
      "section",
      {},
      h("h2", {}, level || "問題", h("span", { class: "muted" }, tally(members))),
      h(
        "ul",
        { class: "problems" },
        members.map((problem) => h("li", {}, card(problem, history.standing(problem), toSolveFirst(problem, problems, history), store))),
      ),
    );
  }

  update();
  const element = h(
    "div",
    { class: "home" },
    h(
      "header",
      { class: "intro" },
      h("h1", {}, "擬似言語を、動かして学ぶ"),
      h(
        "p",
        {},
        "手元の問題も、下の問題も、実際に動かして採点します。間違えたら、どこで食い違うのかを 1 行ずつ確かめられます。",
      ),
    ),
    bring.element,
    h(
      "nav",
      { class: "modes", "aria-label": "練習の仕方" },
      mode("#/drill", "ドリル", "値を変えた問題を何問でも。間違えた問題はまた出ます。"),
      mode("#/exam", "模擬試験", "科目B の形式で、時間を計って解きます。"),
    ),
    own,
    h(
      "div",
      { class: "filters" },
      ["level", "topic", "result"].map((field) => filterSelect(field, { store, problems, filter }, update)),
      progress,
    ),
    groups,
    keepingSection(store),
  );
  const unwatch = store.watch(update);

  function destroy() {
    unwatch();
    bring.destroy();
  }

  return { title: "問題の一覧", element, destroy };
}

function mode(href, title, text) {
  return h("a", { class: "card", href }, h("strong", {}, `${title} →`), h("span", { class: "muted" }, text));
}

function card(problem, standing, earlier, store) {
  const isBegun = Boolean(answerText(answerDraft(store.get(`answer/${problem.name}`))));
  return h(
    "a",
    { class: `problem ${standing.state}`, href: problemAddress(problem) },
    h("strong", {}, problem.title),
    h(
      "span",
      { class: "tags" },
      problem.topic && h("span", { class: "tag" }, problem.topic),
      !problem.isOwn && h("span", {}, formOf(problem)),
      standingMark(standing) ?? (isBegun && h("span", { class: "mark" }, "△ 解答中")),
      earlier.map(({ title }) => h("span", { class: "first" }, `「${title}」の答えが載っています`)),
    ),
  );
}

function formOf({ choices, blanks, has_line_edits }) {
  if (choices.length) return "選択式";
  if (has_line_edits) return "行の書換え";
  return blanks.length ? `記述式・空欄 ${blanks.length}` : "実行のみ";
}
