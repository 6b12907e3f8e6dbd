// Small parts that the sections of the marking view share.

import { h, show } from "../../dom.js";

/** @import { Message } from "./types.js" */

/** @type {Record<string, string>} */
const TONES = { "○": "right", "×": "wrong", "△": "partial", 要確認: "held" };

/** @param {string} sign */
export function signView(sign) {
  return h("span", { class: `mk-sign ${TONES[sign] ?? ""}` }, sign);
}

/** @param {string} text */
export function answerText(text) {
  return h("code", { class: "mk-text" }, text);
}

/** @param {string} version */
export function versionTag(version) {
  return version ? h("span", { class: "tag" }, `${version} 版`) : null;
}

/** @param {Partial<Message>} message */
export function messageView({ kind, title, cause, hint }) {
  const isWarning = kind === "warning";
  return h(
    "div",
    { class: isWarning ? "diagnostic warning" : "diagnostic" },
    h("strong", {}, isWarning ? "注意: " : "エラー: ", title),
    [cause, hint].filter(Boolean).map((text) => h("p", {}, text)),
  );
}

/**
 * Its content is made when it opens, since a class has hundreds of answers.
 * @param {string} key
 * @param {string} summary
 * @param {() => unknown} content
 * @returns {HTMLDetailsElement}
 */
export function folded(key, summary, content) {
  const body = h("div", { class: "stack" });
  const ontoggle = () => details.open && !body.hasChildNodes() && show(body, content());
  const details = h("details", { "data-key": key, ontoggle }, h("summary", {}, summary), body);
  return details;
}

/**
 * Replaces the content, and leaves the reader where they were: what was open, the focus, and what they are typing.
 * Elements are matched by their `data-key`.
 * @param {HTMLElement} element
 * @param {unknown[]} children
 */
export function redraw(element, ...children) {
  const keyed = () => /** @type {HTMLElement[]} */ ([...element.querySelectorAll("[data-key]")]);
  const opened = new Set(keyed().flatMap((each) => (each.matches("[open]") ? each.dataset.key : [])));
  const focused = keyed().find((each) => each === document.activeElement);
  const place = (/** @type {HTMLElement} */ each) => `${each.closest("section")?.getAttribute("aria-label")}${each.dataset.key}`;
  const [was, top] = focused ? [place(focused), focused.getBoundingClientRect().top] : [];
  const typed = focused instanceof HTMLInputElement && focused.dataset.typing ? focused.value : null;
  delete focused?.dataset.typing; // or losing the focus would send what is half typed
  show(element, children);
  for (const each of keyed()) {
    if (!opened.has(each.dataset.key)) continue;
    each.setAttribute("open", "");
    each.dispatchEvent(new Event("toggle")); // now, for the browser's own comes too late to find the focus inside
  }
  const successor = keyed().find((each) => place(each) === was);
  if (!successor || top === undefined) return;
  successor.focus({ preventScroll: true });
  scrollBy(0, successor.getBoundingClientRect().top - top);
  if (typed !== null) Object.assign(successor, { value: typed }).dataset.typing = "true";
}

/**
 * A button that is redrawn between the press and the release loses its click.
 * @param {HTMLElement} element
 * @returns {() => Promise<unknown>} Resolves once no button in the element is being pressed.
 */
export function pointerRelease(element) {
  /** @type {Promise<unknown>} */
  let release = Promise.resolve();
  element.addEventListener("pointerdown", ({ target, button }) => {
    if (button !== 0 || !(/** @type {Element} */ (target).closest("button, summary, [type=checkbox]"))) return;
    release = new Promise((resolve) => {
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(resolve), { once: true });
    });
  });
  return () => release;
}
