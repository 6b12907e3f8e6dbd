// What only the static site does: prebuilt verdicts, the copy for use offline, and the offer of a new release.

import { h, show } from "../dom.js";
import { withPrejudged } from "./prejudged.js";
import { Release, reopen } from "./release.js";

/** @typedef {EventTarget & { state: string, start(): void, ask: import("./prejudged.js").Ask }} Engine */

const NOTICE_MILLISECONDS = 8000;
const PATIENCE_MILLISECONDS = 3000; // the engine's download waits this long for the service worker

/**
 * Gives the function that begins the downloads which the first view did not need. It may be called many times.
 * @param {{ engine: Engine, problems: import("./prejudged.js").Listed[], release?: Release }} app
 * @param {string} releaseId
 */
export function startSite(app, releaseId) {
  const { engine, problems } = app;
  const banner = /** @type {HTMLElement} */ (document.getElementById("site-status"));
  const release = (app.release = new Release(releaseId));
  const ask = engine.ask.bind(engine);
  engine.ask = withPrejudged((...asked) => downloadTheRest().then(() => ask(...asked)), problems, release);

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

  /** @type {Promise<void> | undefined} */
  let begun;
  function downloadTheRest() {
    // Without HTTPS, and in some private windows, there is no service worker. The site then works online only.
    return (begun ??= keepOffline(engine, releaseId, sayKept)
      .catch(() => {})
      .then(() => engine.start()));
  }

  return downloadTheRest;
}

/**
 * Resolves when downloads pass through the service worker, which then need not make them again.
 * @param {Engine} engine @param {string} release @param {() => void} onKept
 */
async function keepOffline(engine, release, onKept) {
  const { serviceWorker } = navigator;
  const askToKeep = () => serviceWorker.controller?.postMessage({ release, hasEngine: engine.state === "ready" });
  async function register() {
    const registration = await serviceWorker.register("sw.js", { updateViaCache: "none" });
    if (registration.active) await registration.update(); // registering again does not look for a new release
  }

  serviceWorker.addEventListener("message", onKept, { once: true });
  serviceWorker.addEventListener("controllerchange", askToKeep);
  engine.addEventListener("change", () => engine.state === "ready" && askToKeep());
  addEventListener("online", () => register().then(askToKeep, () => {})); // a download that a tunnel cut short goes on
  askToKeep();
  await new Promise((resolve, reject) => {
    register().catch(reject);
    serviceWorker.addEventListener("controllerchange", resolve);
    setTimeout(resolve, serviceWorker.controller ? 0 : PATIENCE_MILLISECONDS);
  });
}
