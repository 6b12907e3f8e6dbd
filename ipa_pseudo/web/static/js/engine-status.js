// The banner that says how far the engine has loaded, or that it could not be.

import { h, show } from "./dom.js";

/**
 * @typedef {object} Loading
 * @property {"idle" | "loading" | "ready" | "failed"} state
 * @property {import("./engine-files.js").Progress} progress
 * @property {() => void} retry
 */

/** @param {EventTarget & Loading} engine */
export function reportEngine(engine) {
  const banner = /** @type {HTMLElement} */ (document.getElementById("engine-status"));
  // Hidden from the live region, which would otherwise read out every percent.
  const amount = h("span", { "aria-hidden": "true" });
  const contents = {
    idle: [],
    ready: [],
    loading: [
      h("span", { class: "spinner" }),
      "実行エンジンを準備しています",
      amount,
      "。その間も、問題を読んだり解答を書いたりできます。",
    ],
    failed: [
      h("strong", {}, "実行エンジンを読み込めませんでした。"),
      "プログラムの実行と、書いた解答の採点ができません。通信の状態を確かめてください。",
      h("button", { onclick: () => engine.retry() }, "もう一度読み込む"),
    ],
  };
  const showProgress = () => {
    const { loaded, total } = engine.progress;
    const text = `（${loaded < total ? `${Math.floor((100 * loaded) / total)}%` : "起動中"}）`;
    if (amount.textContent !== text) amount.textContent = text;
  };
  const showState = () => show(banner, contents[engine.state]);
  engine.addEventListener("progress", showProgress);
  engine.addEventListener("change", showState);
  showProgress();
  showState();
}
