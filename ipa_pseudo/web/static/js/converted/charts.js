// The listing as flowcharts, one function at a time.

import { h, show } from "../dom.js";
import { takingButtons } from "./taking.js";

/**
 * @param {{ charts: { name: string, file: string, svg: string }[] }} reply
 * @param {{ name: string, isZoomed: boolean }} viewing outlives this view, so that a new answer leaves the reader in place
 * @returns {import("./view.js").Drawn}
 */
export function chartsView({ charts }, viewing) {
  const drawings = charts.map(({ svg }) => drawingOf(svg));
  const box = h("div", { class: "chart", tabindex: 0, role: "group", "aria-label": "流れ図" });
  const options = charts.map(({ name }) => h("option", {}, name));
  const picker = h("select", { "aria-label": "関数", onchange: () => choose(picker.selectedIndex) }, options);
  const zoom = h("button", { onclick: () => setZoom(!viewing.isZoomed) }, "拡大");
  const chosen = () => charts[picker.selectedIndex];

  /** @param {number} at */
  function choose(at) {
    picker.selectedIndex = at;
    viewing.name = charts[at].name;
    if (drawings[at].parentNode === box) return;
    show(box, drawings[at]);
    box.scrollTo(0, 0);
  }

  /** @param {boolean} isZoomed */
  function setZoom(isZoomed) {
    viewing.isZoomed = box.classList.toggle("zoomed", isZoomed);
    zoom.setAttribute("aria-pressed", String(isZoomed));
  }

  /** @param {number} row */
  function find(row) {
    const shapes = drawings.map((drawing) => [...drawing.querySelectorAll(`[data-row="${row}"]`)]);
    const at = shapes.findIndex((found) => found.length);
    if (at >= 0) choose(at);
    return shapes[at] ?? [];
  }

  const candidates = [
    charts.findIndex(({ name }) => name === viewing.name),
    drawings.findIndex((drawing) => drawing.querySelector(".blank")),
    drawings.findIndex((drawing) => drawing.querySelector('[data-kind="terminal"][data-row]')), // a function's header
  ];
  choose(candidates.find((at) => at >= 0) ?? 0);
  setZoom(viewing.isZoomed);
  const taking = takingButtons(() => ({ text: chosen().svg, file: chosen().file }));
  return { box, tools: [charts.length > 1 && picker, zoom, ...taking], find };
}

/** The engine wrote it, and escaped the listing's words. @param {string} svg */
function drawingOf(svg) {
  const drawing = document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);
  drawing.style.setProperty("--width", `${parseFloat(drawing.getAttribute("width") ?? "")}px`);
  return drawing;
}
