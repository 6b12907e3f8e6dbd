// The drill's pages: `#/drill` chooses the range, and the rest of the address names a question.

import { h, show } from "../dom.js";
import { filtered, savedFilter } from "../history/course.js";
import { filterSelect } from "../history/filters.js";
import { History } from "../history/history.js";
import { allKept } from "../own/records.js";
import { NEXT_IN_DRILL, freshNamed } from "./addresses.js";
import { freshView } from "./fresh.js";
import { TITLE, drillCourse, nextView, problemView } from "./sitting.js";

/** @import { App } from "./sources.js" */

/**
 * Nothing if the address names no page.
 * @param {App} app
 * @param {string} section
 * @param {string} rest
 */
export function drillView(app, section, rest) {
  const fresh = freshNamed(section === "fresh" ? `fresh/${rest}` : rest);
  if (section === "fresh") return fresh && freshView(app, fresh);
  if (fresh) return freshView(app, fresh, drillCourse(fresh.source));
  if (rest.startsWith("problem/")) return problemView(app, rest.slice("problem/".length));
  return rest === "next" ? nextView(app) : setupView(app);
}

/** @param {App} app */
function setupView({ problems, store }) {
  const filter = savedFilter(store, problems);
  const start = h("div", { class: "actions", "aria-live": "polite" });

  function update() {
    const listed = filtered(problems, { ...filter, result: "" }, new History(store)).length;
    const own = filter.level || filter.topic ? 0 : allKept(store).length;
    if (!listed && !own) return show(start, "この条件に合う問題はありません。");
    const range = `${listed} 問${own ? `と自分の問題 ${own} 問` : ""}から出します。`;
    show(start, h("a", { class: "button", href: NEXT_IN_DRILL }, "始める"), h("span", { class: "muted" }, range));
  }

  update();
  const fields = /** @type {const} */ (["level", "topic"]);
  const element = h(
    "div",
    { class: "stack drill" },
    h(
      "header",
      { class: "heading" },
      h("p", { class: "tags" }, h("a", { href: "#/" }, "← 問題の一覧")),
      h("h1", {}, TITLE),
    ),
    h(
      "section",
      { class: "card stack" },
      h("p", {}, "まだ解いていない問題から始めます。解いたプログラムからは、値を変えたトレースの問題を作ります。"),
      h("p", {}, "間違えた問題は、何問か後にもう一度出ます。いつやめても、記録は残ります。"),
      h(
        "div",
        { class: "filters" },
        fields.map((field) => filterSelect(field, { store, problems, filter }, update)),
      ),
      start,
    ),
  );
  return { title: TITLE, element };
}
