// What only the static site does: prebuilt verdicts, the copy for use offline, and the offer of a new release.

import { h, show } from "../dom.js";
import { withPrejudged } from "./prejudged.js";
import { Release, reopen } from "./release.js";

/** @typedef {EventTarget & { state: string, start(): void, ask: import("./prejudged.js").Ask }} Engine */

const NOTICE_MILLISECONDS = 8000;

/**
 * Gives the function that begins the downloads which the first view did not need. It may be called many times.
 * @param {{ engine: Engine, problems: import("./prejudged.js").Listed[] }} app
 * @param {string} releaseId
 */
export function startSite({ engine, problems }, releaseId) {
  const banner = /** @type {HTMLElement} */ (document.getElementById("site-status"));
  const release = new Release(releaseId);
  engine.ask = withPrejudged(engine.ask.bind(engine), problems, release);

  release.addEventListener("change", () => {
    if (release.isOld === Boolean(banner.querySelector("button"))) return;
    const offer = h("button", { onclick: reopen }, "新しい版を開く");
    show(banner, release.isOld && ["このサイトの新しい版があります。解答と記録は引き継がれます。", offer]);
  });
  addEventListener("online", () => release.refresh());
  document.addEventListener("visibilitychange", () => document.hidden || release.refresh());
  release.refresh();

  function sayKept() {
    if (release.isOld) return;
    const notice = h("span", { class: "toast" }, "このサイトは、オフラインでも使えます。");
    show(banner, notice);
    setTimeout(() => notice.remove(), NOTICE_MILLISECONDS);
  }

  let hasBegun = false;
  return () => {
    if (hasBegun) return;
    hasBegun = true;
    if (engine.state === "idle") engine.start();
    // Without HTTPS, and in some private windows, there is no service worker. The site then works online only.
    keepOffline(engine, releaseId, sayKept).catch(() => {});
  };
}

/** @param {Engine} engine @param {string} releaseId @param {() => void} onKept */
async function keepOffline(engine, releaseId, onKept) {
  const { serviceWorker } = navigator;
  async function register() {
    const registration = await serviceWorker.register("sw.js", { updateViaCache: "none" });
    if (registration.active) await registration.update(); // registering again does not look for a new release
  }
  // After the engine has loaded, so that its files come from the browser's cache instead of being downloaded twice.
  const askToKeep = () => engine.state === "ready" && serviceWorker.controller?.postMessage(releaseId);
  serviceWorker.addEventListener("message", onKept, { once: true });
  serviceWorker.addEventListener("controllerchange", askToKeep);
  engine.addEventListener("change", askToKeep);
  addEventListener("online", () => register().then(askToKeep, () => {})); // a download that a tunnel cut short goes on
  askToKeep();
  await register();
}
