// What the Python and 流れ図 tabs share: ask again whenever the program changes, and keep the current line in view.

import { diagnosticView, failureView } from "../diagnostic.js";
import { h, show } from "../dom.js";
import { EngineError } from "../engine.js";
import { chartsView } from "./charts.js";
import { pythonView } from "./python.js";

/**
 * @typedef {object} Source
 * @property {{ state: string, ask: (request: object, options: { signal: AbortSignal }) => Promise<any> }} engine
 * @property {() => object} request without `op`
 * @property {() => number | undefined} [row] the listing's current row, in a stepper
 * @property {() => void} [onListing] is told when the listing itself is shown
 *
 * @typedef {object} Drawn
 * @property {HTMLElement} box what scrolls
 * @property {Element} [opening] where reading should start, if not at the top
 * @property {(Node | false)[]} tools
 * @property {(row: number) => Element[]} find brings forward what stands for a row of the listing
 */

const TYPING_MILLISECONDS = 250;

/**
 * @param {HTMLElement} panel
 * @param {string} op
 * @param {Source} source
 */
export function conversionView(panel, op, { engine, request, row }) {
  /** @type {Drawn | undefined} */
  let drawn;
  /** @type {number | undefined} */
  let timer;
  let asking = new AbortController();
  let asked = "";
  const viewing = { name: "", isZoomed: false };

  function update() {
    const wanted = JSON.stringify(request());
    if (wanted === asked) return follow();
    stop();
    panel.setAttribute("aria-busy", "true");
    timer = setTimeout(ask, asked ? TYPING_MILLISECONDS : 0);
    asked = wanted;
  }

  async function ask() {
    const { signal } = (asking = new AbortController());
    const doing = engine.state === "ready" ? "変換しています…" : "実行エンジンを読み込んでいます。初回は少し時間がかかります…";
    if (!drawn) show(panel, h("p", { class: "waiting", role: "status" }, h("span", { class: "spinner" }), doing));
    try {
      const reply = await engine.ask({ ...request(), op }, { signal });
      if (signal.aborted) return;
      if (reply.errors.length) refuse(reply.errors.map(refusalView));
      else draw(op === "python" ? pythonView(reply) : chartsView(reply, viewing), reply.notes);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof EngineError)) throw error;
      refuse([failureView(error.message), h("div", {}, h("button", { onclick: ask }, "もう一度試す"))]);
    }
    panel.removeAttribute("aria-busy");
  }

  /** @type {(next: Drawn, notes: string[]) => void} */
  function draw(next, notes) {
    const top = drawn?.box.scrollTop;
    drawn = next;
    const remarks = notes.map((note) => h("p", { class: "muted" }, note));
    show(panel, h("div", { class: "converted" }, next.box, h("div", { class: "actions" }, next.tools), remarks));
    if (top !== undefined) next.box.scrollTop = top;
    else if (next.opening) next.box.scrollTop = next.opening.getBoundingClientRect().top - next.box.getBoundingClientRect().top - 8;
    follow();
  }

  /** @param {Node[]} reasons */
  function refuse(reasons) {
    drawn = undefined;
    show(panel, h("div", { class: "stack", role: "alert" }, reasons));
  }

  function follow() {
    const now = row?.();
    if (!drawn || now === undefined) return;
    for (const each of drawn.box.querySelectorAll("[aria-current]")) each.removeAttribute("aria-current");
    const found = drawn.find(now);
    for (const each of found) each.setAttribute("aria-current", "step");
    if (found.length) reveal(drawn.box, found[0]);
  }

  function stop() {
    clearTimeout(timer);
    asking.abort();
  }

  return { update, destroy: stop };
}

/** The listing is behind its own tab, so the line is quoted. @param {{ quoted: string }} refusal */
function refusalView(refusal) {
  const view = diagnosticView(refusal);
  if (refusal.quoted) view.firstElementChild?.after(h("p", {}, h("code", {}, refusal.quoted)));
  return view;
}

/**
 * Only the box scrolls: `scrollIntoView` would move the page away from the variables.
 * @type {(box: HTMLElement, target: Element) => void}
 */
function reveal(box, target) {
  const [outer, inner] = [box.getBoundingClientRect(), target.getBoundingClientRect()];
  const margin = Math.min(32, (outer.height - inner.height) / 3);
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin)
    box.scrollTop += inner.top - outer.top - Math.max(outer.height - inner.height, 0) / 2;
  if (inner.left < outer.left || inner.right > outer.right)
    box.scrollLeft += inner.left - outer.left - Math.max(outer.width - inner.width, 0) / 2;
}
