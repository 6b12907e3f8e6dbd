// Drop a sheet of answers on a quiz, see the marks, and have the last word on each.

import { h, show } from "../../dom.js";
import { EngineError } from "../../engine.js";
import { printPage, saveFile } from "../files.js";
import { columnsView } from "./columns.js";
import { correctionsSection } from "./corrections.js";
import { Desk, Refusal } from "./desk.js";
import { acceptDrops, dropZone, handoutChoice, openFile } from "./inputs.js";
import { messageView, pointerRelease, redraw } from "./pieces.js";
import { itemsSection, papersSection } from "./results.js";
import { heldSection, waitingCount } from "./rulings.js";

/** @import { App, View } from "../../own/types.js" */
/** @import { Quiz } from "../types.js" */
/** @import { Decide, Marks } from "./types.js" */

const MARKING = "採点しています…";
const MAKING = "ファイルを作っています…";

/**
 * @param {App} app
 * @param {Quiz} quiz
 * @returns {View}
 */
export function markView(app, quiz) {
  const desk = new Desk(app, quiz);
  const [handout, opened, remarks] = [0, 1, 2].map(() => h("div", { class: "stack" }));
  const results = h("div", { class: "mk-results stack" });
  const status = h("div", { class: "mk-status stack", role: "status" });
  const zone = dropZone({
    onSheet: (file) => open([file]),
    onRoster: (file) => bring(() => desk.setRoster(file)),
    onEmptySheet: () => run(MAKING, async () => saveFile(fileName("解答表.xlsx"), await desk.emptySheet())),
  });
  const element = h(
    "div",
    { class: "mk stack" },
    h("section", { class: "card stack", "aria-label": "答案" }, handout, zone, remarks, opened),
    results,
    status,
  );
  acceptDrops(element, open);
  const released = pointerRelease(element);
  let queue = Promise.resolve();

  /**
   * One piece of work at a time, so that each starts from the decisions of the one before.
   * @param {string} doing
   * @param {() => Promise<string | unknown[] | void>} work May resolve to words for the teacher.
   * @param {HTMLElement} [place] Where those, or a refusal, appear.
   */
  function run(doing, work, place = status) {
    const attempt = async () => {
      const words = app.engine.state === "ready" ? doing : `${doing} 初回は、少し時間がかかります。`;
      show(status, h("p", { class: "waiting" }, h("span", { class: "spinner" }), words));
      if (place !== status) show(place);
      const outcome = await work().then((said) => said && h("p", { class: "said actions" }, said), troubleView);
      await released();
      draw();
      if (outcome) place.prepend(outcome);
      if (place === remarks && !desk.marks) opened.querySelector("details")?.setAttribute("open", "");
    };
    queue = queue.then(attempt, attempt);
  }

  /** @param {() => Promise<string | void>} work */
  function bring(work) {
    run(MARKING, work, remarks);
  }

  /** @param {File[]} files */
  function open(files) {
    bring(async () => {
      if (files.length > 1) return "ファイルは、一つずつドロップしてください。名簿は「名簿を選ぶ」で開きます。";
      if (!(await desk.open(files[0]))) return;
      return `「${files[0].name}」から、裁定と訂正を読み込みました。この画面で決めたものも残っています。取り消しは、この画面で行ってください。`;
    });
  }

  /** @type {Decide} */
  const decide = (edit) => run(MARKING, () => desk.decide(edit));

  /** @param {string} ending */
  function fileName(ending) {
    return `${quiz.title || "小テスト"}-${ending}`;
  }

  function draw() {
    const { marks, columns, files, handouts, decisions } = desk;
    redraw(handout, handouts.length > 0 && handoutChoice(handouts, desk.meant, (meant) => bring(() => desk.mean(meant))));
    const list = [
      openFile("答案", files.sheet, () => bring(() => desk.setSheet())),
      openFile("名簿", files.roster, () => bring(() => desk.setRoster())),
    ].filter(Boolean);
    redraw(
      opened,
      list.length > 0 && h("ul", { class: "mk-decided" }, list),
      columns && columnsView(columns, files.reading, (reading) => bring(() => desk.reread(reading))),
    );
    show(status, marks && h("p", {}, standing(marks)));
    redraw(
      results,
      marks && [
        summary(marks),
        heldSection(marks, decisions, decide),
        itemsSection(marks, decide),
        correctionsSection(marks, decisions, decide),
        papersSection(marks),
      ],
    );
  }

  /** @param {Marks} marks */
  function summary(marks) {
    const { count, absent, blank, warnings, cautions } = marks;
    /** @type {(name: string, work: () => Promise<unknown[] | void>) => HTMLElement} */
    const button = (name, work) => h("button", { "data-key": name, onclick: () => run(MAKING, work) }, name);
    return h(
      "section",
      { class: "card stack", "aria-label": "採点結果" },
      h("h2", { class: "mk-average" }, `${count} 人を採点しました`),
      h("p", {}, standing(marks), waitingCount(marks) > 0 && "。要確認の解答の点は、まだ入っていません。"),
      absent && h("p", {}, absent.length ? `欠席 ${absent.length} 人（平均に含めません）: ${absent.join("、")}` : "名簿の全員の答案があります。"),
      blank.length > 0 &&
        h("p", { class: "caution" }, `解答が一つもない ${blank.length} 人も、平均に含めています: ${blank.join("、")}。欠席なら、表からその行を消してください。`),
      warnings.map(messageView),
      cautions.map((text) => h("p", { class: "caution" }, text)),
      h(
        "div",
        { class: "actions" },
        button("結果をダウンロード（Excel）", async () => saveFile(fileName("採点結果.xlsx"), await desk.results("xlsx"))),
        button("結果をダウンロード（CSV）", async () => saveFile(fileName("採点結果.csv"), await desk.results("csv"))),
        button("個票を作る", slips),
      ),
    );
  }

  /** Printing takes a click of its own: a tab that opens after the wait would be blocked. */
  async function slips() {
    const page = await desk.results("slips");
    return [
      "個票ができました。",
      h("button", { class: "primary", onclick: () => printPage(page) }, "個票を印刷"),
      h("button", { onclick: () => saveFile(fileName("個票.html"), page) }, "個票を保存"),
    ];
  }

  draw();
  if (desk.files.sheet) bring(() => desk.mark());
  return { title: `${quiz.title} の採点`, element };
}

/** @param {Marks} marks */
function standing(marks) {
  const waiting = waitingCount(marks);
  return `平均 ${marks.average.toFixed(1)} 点（${marks.full_score} 点満点）、${waiting ? `要確認は残り ${waiting} 通り` : "要確認なし"}`;
}

/** @param {unknown} error */
function troubleView(error) {
  if (!(error instanceof Refusal || error instanceof EngineError)) throw error;
  const messages = error instanceof Refusal ? error.messages : [{ title: error.message }];
  return h("div", { class: "stack", role: "alert" }, messages.map(messageView));
}
