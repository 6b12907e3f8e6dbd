// A listing under three tabs: as printed, as Python and as flowcharts. The last two load when they are first chosen.

import { failureView } from "./diagnostic.js";
import { h, show } from "./dom.js";
import { loadStyles } from "./styles.js";

/** @import { Source, conversionView } from "./converted/view.js" */

const TABS = { listing: "擬似言語", python: "Python", flowcharts: "流れ図" };
const NAMES = Object.keys(TABS);
const NOT_LOADED = "この表示を読み込めませんでした。通信の状態を確かめて、ページを読み込み直してください。";
let made = 0;

/**
 * @param {HTMLElement} listing
 * @param {Source} source
 */
export function listingTabs(listing, source) {
  const id = `listing-${++made}`;
  const panels = NAMES.map((name, at) =>
    h("div", { role: "tabpanel", id: `${id}-${name}`, "aria-labelledby": `${id}-tab-${at}` }, !at && listing),
  );
  const tabs = Object.values(TABS).map((label, at) =>
    h("button", { role: "tab", id: `${id}-tab-${at}`, "aria-controls": panels[at].id, onclick: () => choose(at) }, label),
  );
  /** @type {(ReturnType<typeof conversionView> | undefined)[]} */
  const views = [];
  let chosen = 0;

  /** @param {number} at */
  async function choose(at) {
    chosen = at;
    tabs.forEach((tab, each) => {
      tab.setAttribute("aria-selected", String(each === at));
      tab.tabIndex = each === at ? 0 : -1;
      panels[each].hidden = each !== at;
    });
    if (!at) return source.onListing?.();
    try {
      const [{ conversionView }] = await Promise.all([import("./converted/view.js"), loadStyles("converted")]);
      views[at] ??= conversionView(panels[at], NAMES[at], source);
    } catch {
      return show(panels[at], failureView(NOT_LOADED));
    }
    views[chosen]?.update();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const at = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: -1 }[event.key];
    if (at === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose((at + tabs.length) % tabs.length);
    tabs[chosen].focus();
  }

  choose(0);
  return {
    element: h("div", { class: "tabbed" }, h("div", { role: "tablist", "aria-label": "表し方", onkeydown }, tabs), panels),
    showListing: () => choose(0),
    /** The request or the current row may have changed. */
    update: () => views[chosen]?.update(),
    destroy: () => views.forEach((view) => view?.destroy()),
  };
}
