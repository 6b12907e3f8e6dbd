// The pages of a user's own question: solving it, correcting it, and receiving it by link.

import { h, show } from "../dom.js";
import { Panel } from "../panel.js";
import { share } from "../playground.js";
import { unpack } from "../share.js";
import { solveView } from "../solve.js";
import { bringSection } from "./bring.js";
import { forget, keep, kept, textsOf } from "./records.js";
import { howReadView } from "./understood.js";

/** @import { App, Entry, Texts, View } from "./types.js" */

const LINK_CONTENTS = "問題と正解がリンクに入ります。自分の解答と記録は入りません。";

/**
 * @param {App} app
 * @param {string} id
 * @returns {View | undefined}
 */
export function ownView(app, id) {
  const question = kept(app.store, `own/${id}`);
  return question && questionView(app, question.title, textsOf(question));
}

/**
 * Rejects with a message for the reader.
 * @param {App} app
 * @param {string} link
 */
export async function linkedView(app, link) {
  return questionView(app, "共有された問題", textsOf(await unpack(link)));
}

/**
 * @param {App} app
 * @param {string} id
 * @returns {View | undefined}
 */
export function correctingView(app, id) {
  const name = `own/${id}`;
  const paste = kept(app.store, name)?.paste;
  if (!paste) return undefined;
  const title = "読み取りを直す";
  const { element, destroy } = bringSection(app, { name, paste });
  const heading = h(
    "header",
    { class: "heading" },
    h("p", { class: "tags" }, h("a", { href: `#/${name}` }, "← 直さずに戻る")),
    h("h1", {}, title),
    h("p", { class: "muted" }, "直して開くと、この問題の解答と記録は新しくなります。"),
  );
  return { title, element: h("div", { class: "stack" }, heading, element), destroy };
}

/**
 * Only the two texts are stored or sent, so all that is shown has been through this page's engine.
 * @param {App} app
 * @param {string} title
 * @param {Texts} texts
 * @returns {View}
 */
function questionView(app, title, texts) {
  const panel = new Panel(app.engine);
  const element = h("div", {}, panel.element);
  /** @type {View | undefined} */
  let solving;
  panel.ask({ op: "describe", ...texts }, "問題を開いています…", () => []).then((reply) => {
    if (!reply?.problem) return panel.element.append(h("a", { href: "#/" }, "問題の一覧へ"));
    const problem = { ...reply.problem, texts };
    solving = solveView({ ...app, problems: [] }, problem, ownerSection(app, problem, texts));
    show(element, solving.element);
  });

  function destroy() {
    panel.cancel();
    solving?.destroy?.();
  }

  return { title, element, destroy };
}

/**
 * @param {App} app
 * @param {Entry} problem
 * @param {Texts} texts
 */
function ownerSection({ engine, store }, problem, texts) {
  const question = kept(store, problem.name);
  const id = problem.name.split("/")[1];
  const sharing = new Panel(engine);

  function add() {
    keep(store, problem, texts, null);
    store.persist();
    location.hash = `#/${problem.name}`;
  }

  function remove() {
    if (!confirm("この問題を、解答と記録ごと削除しますか？")) return;
    forget(store, problem.name);
    location.hash = "#/";
  }

  return h(
    "section",
    { class: "card stack", "aria-label": "この問題の読み取り方" },
    h("h2", {}, "この問題の読み取り方"),
    howReadView(problem),
    h(
      "div",
      { class: "actions" },
      !question && h("button", { class: "primary", onclick: add }, "自分の問題に加える"),
      question?.paste && h("button", { onclick: () => (location.hash = `#/correct/${id}`) }, "読み取りを直す"),
      h("button", { onclick: () => share(sharing, texts, "question", LINK_CONTENTS) }, "共有リンクを作る"),
      question && h("button", { onclick: remove }, "削除"),
    ),
    sharing.element,
    h(
      "p",
      { class: "tags" },
      "ダウンロード（二つを同じフォルダに置きます）:",
      downloadLink("プログラム", `question-${id}.pseudo`, texts.listing),
      downloadLink("問題ファイル", `question-${id}.toml`, texts.problem_file),
    ),
  );
}

/**
 * @param {string} name
 * @param {string} file
 * @param {string} text
 */
function downloadLink(name, file, text) {
  // A browser would add .txt to the name of a file whose type is text.
  const href = `data:application/octet-stream,${encodeURIComponent(text)}`;
  return h("a", { href, download: file }, name);
}
