// The listing as flowcharts, one function at a time.

import { h, show } from "../dom.js";
import { takingButtons } from "./taking.js";

/**
 * @param {{ charts: { name: string, file: string, svg: string }[] }} reply
 * @returns {import("./view.js").Drawn}
 */
export function chartsView({ charts }) {
  const drawings = charts.map(({ svg }) => drawingOf(svg));
  const box = h("div", { class: "chart", tabindex: 0, role: "group", "aria-label": "流れ図" }, drawings[0]);
  const options = charts.map(({ name }) => h("option", {}, name));
  const picker = h("select", { "aria-label": "関数", onchange: () => choose(picker.selectedIndex) }, options);
  const zoom = h("button", { "aria-pressed": "false", onclick: toggleZoom }, "拡大");
  const chosen = () => charts[picker.selectedIndex];

  /** @param {number} at */
  function choose(at) {
    picker.selectedIndex = at;
    if (drawings[at].parentNode === box) return;
    show(box, drawings[at]);
    box.scrollTo(0, 0);
  }

  function toggleZoom() {
    zoom.setAttribute("aria-pressed", String(box.classList.toggle("zoomed")));
  }

  /** @param {number} row */
  function find(row) {
    const shapes = drawings.map((drawing) => [...drawing.querySelectorAll(`[data-row="${row}"]`)]);
    const at = shapes.findIndex((found) => found.length);
    if (at >= 0) choose(at);
    return shapes[at] ?? [];
  }

  const taking = takingButtons(() => ({ text: chosen().svg, file: chosen().file }));
  return { box, tools: [charts.length > 1 && picker, zoom, ...taking], find };
}

/** The engine wrote it, and escaped the listing's words. @param {string} svg */
function drawingOf(svg) {
  const drawing = document.importNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, true);
  drawing.style.setProperty("--width", `${parseFloat(drawing.getAttribute("width") ?? "")}px`);
  return drawing;
}
