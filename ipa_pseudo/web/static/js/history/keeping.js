// The home page's section on where work is kept, how safe it is there, and moving it as a file.

import { failureView } from "../diagnostic.js";
import { h, show } from "../dom.js";
import { fileButton } from "../file-button.js";
import { pack } from "../share.js";
import { exportWork, importWork, readBackup } from "./backup.js";

/** @import { Backup, Merge, Records } from "./backup.js" */

const SAFARI =
  "Safari（iPhone と iPad では、ほかのブラウザーも）は、このページを開かないまま 7 日間使うと、解答も記録も自分の問題も消します。" +
  "ホーム画面に追加したものは消されません。ただし記録は引き継がれないので、ファイルに書き出して、追加した側で読み込んでください。";
const PERSISTENT = "このブラウザーは、空き容量が減っても記録を残す設定になっています。";
const EVICTABLE = "端末の空き容量が減ると、ブラウザーが記録を消すことがあります。";
/** @type {Record<string, string>} */
const DRAFTS = { paste: "貼り付けた問題", paper: "PDF の問題の一覧" };
/** @type {Record<string, string>} By the first word of a record's name. */
const SITTINGS = { exam: "模擬試験", predict: "途中まで埋めたトレース表", marking: "小テストの採点で決めたこと" };

/** @param {Records} store */
export function keepingSection(store) {
  const safety = h("span", {}, EVICTABLE);
  const report = h("div", { class: "stack", "aria-live": "polite" });
  // A page that is not served over HTTPS has no `navigator.storage`.
  navigator.storage?.persisted().then((isPersistent) => isPersistent && show(safety, PERSISTENT));

  function download() {
    const href = URL.createObjectURL(new Blob([exportWork(store)], { type: "application/json" }));
    const day = new Date().toLocaleDateString("sv"); // which is year-month-day, in local time
    h("a", { href, download: `ipa-run-${day}.json` }).click();
  }

  /** @param {File} file */
  async function upload(file) {
    let backup;
    try {
      backup = readBackup(await file.text());
    } catch (error) {
      return show(report, failureView(`「${file.name}」を読み込めません。${/** @type {Error} */ (error).message}`));
    }
    show(report, await mergeView(importWork(store, backup), backup));
  }

  return h(
    "section",
    { class: "card stack keeping", "aria-label": "記録の保存" },
    h("h2", {}, "記録の保存"),
    h("p", {}, "解答、記録、自分の問題、下書き、小テストは、このブラウザーの中だけにあります。", safety),
    h("p", { class: "muted" }, SAFARI),
    h(
      "div",
      { class: "actions" },
      h("button", { onclick: download }, "ファイルに書き出す"),
      fileButton("ファイルから読み込む", ".json,application/json", upload),
      h("span", { class: "muted" }, "読み込んでも、今ある解答や記録は消えません。"),
    ),
    report,
  );
}

/**
 * @param {Merge} merge
 * @param {Backup} backup
 */
async function mergeView({ added, logged, left, unsaved }, { records }) {
  const isNothingNew = [added, logged, left, unsaved].every((names) => !names.length);
  const sentences = [
    isNothingNew && "ファイルの内容は、全てこのブラウザーにあります。",
    added.length > 0 && `${added.length} 件の解答や記録を読み込みました。`,
    logged.length > 0 &&
      `${logged.length} 問は、今の解答を残しました。ファイルの解答は、その問題の「これまでの記録」にあります。`,
  ].filter(Boolean);
  return [
    sentences.length > 0 && h("p", { class: "said" }, sentences),
    await Promise.all(left.map((name) => leftView(name, records[name]))),
    unsaved.length > 0 && failureView(`${unsaved.length} 件を保存できませんでした。ファイルは消さないでください。`),
  ];
}

/**
 * A program opens as a shared one does, beside the draft that was kept.
 * @param {string} name
 * @param {any} draft
 */
async function leftView(name, draft) {
  const sitting = SITTINGS[name.split(/[/-]/)[0]];
  if (sitting) return h("p", { class: "caution" }, `${sitting}は、ファイルと内容が違うので、今のものを残しました。`);
  const link = typeof draft.listing === "string" && (await pack(draft).catch(() => null));
  return h(
    "p",
    { class: "caution" },
    `${DRAFTS[name] ?? "プログラムの下書き"}は、ファイルと内容が違うので、今のものを残しました。`,
    link ? h("a", { href: `#/shared/${link}` }, "ファイルの下書きを開く") : "空にしてから読み込むと、ファイルのものが入ります。",
  );
}
