// Starts the page, and shows the view that the address names. A view is `{ title, element, destroy? }`.

import { problemNamed, route } from "./address.js";
import { h, show } from "./dom.js";
import { connect } from "./engine.js";
import { reportEngine } from "./engine-status.js";
import { inStudyOrder, problemList } from "./problems.js";
import { dataFile } from "./site/data.js";
import { reopen } from "./site/release.js";
import { startSite } from "./site/site.js";
import { Store } from "./store.js";
import { loadStyles } from "./styles.js";

// A view that can do without the engine has the line to itself for this long.
const HEAD_START_MILLISECONDS = 2000;

const main = document.querySelector("main");
let current;
let visits = 0;
let downloadTheRest;

async function start() {
  const index = JSON.parse(document.getElementById("index").textContent);
  const app = { problems: inStudyOrder(index.problems), engine: connect(index.engine), store: new Store() };
  reportEngine(app.engine);
  reportStore(app.store);
  if (index.release) downloadTheRest = startSite(app, index.release);
  addEventListener("hashchange", ({ oldURL }) => navigate(app, oldURL));
  await navigate(app);
}

async function navigate(app, origin) {
  const visit = ++visits;
  current?.destroy?.();
  current = undefined;
  show(main, h("p", { class: "muted view-loading" }, h("span", { class: "spinner" }), " 読み込んでいます…"));
  const { section, name } = route(location.hash);
  const problem = section === "problem" && problemNamed(app.problems, name);
  const view = await (problem ? problemView(app, problem) : viewOf(app, section, name)).catch(notLoaded);
  const canWait = section === "" || problem?.choices?.length > 0;
  if (downloadTheRest) setTimeout(downloadTheRest, canWait ? HEAD_START_MILLISECONDS : 0);
  if (visit !== visits) return view.destroy?.();
  current = view;
  document.title = `${view.title} | ipa-run`;
  const isPlayground = section === "play" || section === "shared";
  document.getElementById("to-problems").setAttribute("aria-current", !isPlayground && section !== "teach");
  document.getElementById("to-teaching").setAttribute("aria-current", section === "teach");
  document.getElementById("to-playground").setAttribute("aria-current", isPlayground);
  show(main, view.element);
  if (visit === 1) return;
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
  // Coming back to the list finds the problem that was left.
  [...main.querySelectorAll("a.problem")].find(({ href }) => href === origin)?.focus();
}

async function problemView(app, problem) {
  // Fetched beside the problem, so that a choice is judged even if the signal is gone by then.
  if (problem.prejudged) dataFile(problem.prejudged).catch(() => {});
  const [{ solveView }, details] = await Promise.all([import("./solve.js"), dataFile(problem.details)]);
  return solveView(app, Object.assign(problem, details));
}

async function viewOf(app, section, name) {
  if (section === "") return problemList(app);
  if (section === "play") return (await import("./playground.js")).playgroundView(app);
  if (section === "drill" || section === "fresh") {
    const drill = (await import("./drill/view.js")).drillView(app, section, name);
    if (drill) return drill;
  }
  if (section === "exam") return (await import("./exam/view.js")).examView(app, name);
  if (section === "predict") return (await import("./predict/view.js")).predictView(app, name);
  if (section === "teach") {
    const [{ teachView }] = await Promise.all([import("./teach/view.js"), loadStyles("teach"), loadStyles("mark")]);
    const teaching = await teachView(app, name);
    if (teaching) return teaching;
  }
  if (section === "shared") {
    const { sharedView } = await import("./playground.js");
    const toOwn = h("a", { href: "#/play" }, "自分の下書きを開く");
    return sharedView(app, name).catch((error) => notice("共有リンクを開けません", error.message, toOwn));
  }
  if (section === "question") {
    const { linkedView } = await import("./own/views.js");
    const toList = h("a", { href: "#/" }, "問題の一覧へ");
    return linkedView(app, name).catch((error) => notice("共有リンクを開けません", error.message, toList));
  }
  if (section === "own" || section === "correct") {
    const { ownView, correctingView } = await import("./own/views.js");
    const own = (section === "own" ? ownView : correctingView)(app, name);
    if (own) return own;
  }
  return notice(
    "ページが見つかりません",
    "アドレスが違うか、問題が入れ替えられたようです。",
    h("a", { href: "#/" }, "問題の一覧へ"),
  );
}

function notLoaded(error) {
  console.error(error);
  return notice(
    "ページを読み込めませんでした",
    "通信が切れたか、サイトが更新されたようです。解答と記録は残っています。",
    h("button", { class: "primary", onclick: reopen }, "もう一度読み込む"),
  );
}

function notice(title, text, action) {
  return { title, element: h("section", { class: "card notice" }, h("h1", {}, title), h("p", {}, text), action) };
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
