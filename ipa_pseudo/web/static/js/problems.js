// The problems by level and topic, with what has been solved.

import { h, show } from "./dom.js";
import { answerDraft } from "./draft.js";
import { bringSection } from "./own/bring.js";
import { allKept } from "./own/records.js";

const LEVELS = ["ITパスポート", "基本情報", "応用情報"];
const filter = { level: "", topic: "" }; // outlives the view, so that coming back from a problem finds the same list

/** The easier exams first. Within a level, and among levels of a teacher's own, the order is the one given. */
export function inStudyOrder(problems) {
  const levels = [...LEVELS, ...problems.map((problem) => problem.level)];
  return problems.toSorted((one, other) => levels.indexOf(one.level) - levels.indexOf(other.level));
}

export function problemAddress(problem) {
  return problem.isOwn ? `#/${problem.name}` : `#/problem/${encodeURIComponent(problem.name)}`;
}

export function problemList({ problems, engine, store }) {
  const bring = bringSection({ engine, store });
  const own = h("div", { class: "levels" });
  const progress = h("div", { class: "progress" });
  const groups = h("div", { class: "levels" });
  const isSolved = (problem) => store.get(`solved/${problem.name}`) === true;
  const tally = (some) => `${some.length} 問中 ${some.filter(isSolved).length} 問 正解`;

  function update() {
    const kept = allKept(store).map(({ name, title }) => ({ name, title, isOwn: true }));
    show(own, kept.length > 0 && group("自分の問題", kept));
    own.hidden = !kept.length;
    const solved = problems.filter(isSolved).length;
    show(
      progress,
      h("span", {}, tally(problems)),
      h("progress", { max: problems.length, value: solved, "aria-hidden": "true" }),
    );
    const shown = problems.filter((problem) =>
      Object.entries(filter).every(([field, value]) => !value || problem[field] === value),
    );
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
        members.map((problem) => h("li", {}, card(problem, isSolved(problem), store))),
      ),
    );
  }

  function selector(field, name) {
    const values = [...new Set(problems.map((problem) => problem[field]).filter(Boolean))];
    const options = values.map((value) => h("option", { value, selected: value === filter[field] }, value));
    const onchange = ({ target }) => {
      filter[field] = target.value;
      update();
    };
    return (
      values.length > 1 &&
      h("label", {}, name, h("select", { onchange }, h("option", { value: "" }, "すべて"), options))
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
    own,
    h("div", { class: "filters" }, selector("level", "レベル"), selector("topic", "分野"), progress),
    groups,
  );
  const unwatch = store.watch(update);

  function destroy() {
    unwatch();
    bring.destroy();
  }

  return { title: "問題の一覧", element, destroy };
}

function card(problem, isSolved, store) {
  const { choice, edits, fills } = answerDraft(store.get(`answer/${problem.name}`));
  const isBegun = [choice, edits, ...Object.values(fills)].some(Boolean);
  return h(
    "a",
    { class: isSolved ? "problem solved" : "problem", href: problemAddress(problem) },
    h("strong", {}, problem.title),
    h(
      "span",
      { class: "tags" },
      problem.topic && h("span", { class: "tag" }, problem.topic),
      !problem.isOwn && h("span", {}, formOf(problem)),
      isSolved
        ? h("span", { class: "mark correct" }, "○ 正解済み")
        : isBegun && h("span", { class: "mark" }, "△ 解答中"),
    ),
  );
}

function formOf({ choices, blanks, has_line_edits }) {
  if (choices.length) return "選択式";
  if (has_line_edits) return "行の書換え";
  return blanks.length ? `記述式・空欄 ${blanks.length}` : "実行のみ";
}
