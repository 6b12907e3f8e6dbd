// Starts the page, and shows the view that the address names. A view is `{ title, element, destroy? }`.

import { h, show } from "./dom.js";
import { connect } from "./engine.js";
import { correctingView, linkedView, ownView } from "./own/views.js";
import { playgroundView, sharedView } from "./playground.js";
import { inStudyOrder, problemList } from "./problems.js";
import { solveView } from "./solve.js";
import { Store } from "./store.js";

const main = document.querySelector("main");
let current;
let visits = 0;

async function start() {
  let index;
  try {
    index = await (await fetch("problems.json", { cache: "no-cache" })).json();
  } catch {
    const retry = h("button", { class: "primary", onclick: start }, "もう一度読み込む");
    return show(
      main,
      notice("問題を読み込めませんでした", "通信の状態を確かめて、もう一度試してください。", retry).element,
    );
  }
  const app = { problems: inStudyOrder(index.problems), engine: connect(index.engine), store: new Store() };
  reportEngine(app.engine);
  reportStore(app.store);
  addEventListener("hashchange", ({ oldURL }) => navigate(app, oldURL));
  await navigate(app);
}

async function navigate(app, origin) {
  const visit = ++visits;
  const [, section = "", name = ""] = location.hash.match(/^#\/([^/]*)\/?(.*)/) ?? [];
  const view = await viewOf(app, section, name);
  if (visit !== visits) return view.destroy?.();
  current?.destroy?.();
  current = view;
  document.title = `${view.title} | ipa-run`;
  const isPlayground = section === "play" || section === "shared";
  document.getElementById("to-problems").setAttribute("aria-current", !isPlayground);
  document.getElementById("to-playground").setAttribute("aria-current", isPlayground);
  show(main, view.element);
  if (visit === 1) return;
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  // Coming back to the list finds the problem that was left.
  [...main.querySelectorAll("a.problem")].find(({ href }) => href === origin)?.focus();
}

async function viewOf(app, section, name) {
  if (section === "") return problemList(app);
  if (section === "play") return playgroundView(app);
  if (section === "shared") {
    const toOwn = h("a", { href: "#/play" }, "自分の下書きを開く");
    return sharedView(app, name).catch((error) => notice("共有リンクを開けません", error.message, toOwn));
  }
  if (section === "question") {
    const toList = h("a", { href: "#/" }, "問題の一覧へ");
    return linkedView(app, name).catch((error) => notice("共有リンクを開けません", error.message, toList));
  }
  const own = (section === "own" && ownView(app, name)) || (section === "correct" && correctingView(app, name));
  if (own) return own;
  const problem = section === "problem" && app.problems.find((each) => each.name === decoded(name));
  if (problem) return solveView(app, problem);
  return notice(
    "ページが見つかりません",
    "アドレスが違うか、問題が入れ替えられたようです。",
    h("a", { href: "#/" }, "問題の一覧へ"),
  );
}

function decoded(name) {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

function notice(title, text, action) {
  return { title, element: h("section", { class: "card notice" }, h("h1", {}, title), h("p", {}, text), action) };
}

function reportEngine(engine) {
  const banner = document.getElementById("engine-status");
  const contents = {
    ready: [],
    loading: [
      h("span", { class: "spinner" }),
      "実行エンジンを準備しています。その間も、問題を読んだり解答を書いたりできます。",
    ],
    failed: [
      h("strong", {}, "実行エンジンを読み込めませんでした。"),
      "採点と実行ができません。通信の状態を確かめてください。",
      h("button", { onclick: () => engine.retry() }, "もう一度読み込む"),
    ],
  };
  const update = () => show(banner, contents[engine.state]);
  engine.addEventListener("change", update);
  update();
}

function reportStore(store) {
  const troubles = {
    unavailable: "このブラウザーに保存できません。下書きと記録は、ページを閉じたり読み込み直したりすると消えます。",
    newer: "新しい版のページが保存したデータがあるため、ここでの変更は保存しません。ページを読み込み直してください。",
  };
  store.addEventListener("trouble", ({ detail }) => {
    const banner = document.getElementById("store-status");
    if (banner.textContent !== troubles[detail]) show(banner, troubles[detail]);
  });
}

start();
