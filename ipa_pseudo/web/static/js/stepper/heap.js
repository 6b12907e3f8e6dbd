// An array that the program uses as a binary tree, drawn as one.

import { h, svg } from "../dom.js";
import { oldItem } from "./cells.js";
import { clipped, columnsOf, isSame, textOf } from "./values.js";

/** @typedef {import("./cells.js").Cells} Cells */
/** @typedef {{ name: string, index: number, isChanged: boolean }} Pointer */

const MAX_LEVELS = 5;
const LEVEL = 54;
const BOX = 22;
const MARGIN = 14;
const SMALLEST_SCALE = 0.65;

/**
 * Each node has its `offset` in the array, its `level`, and as `across` its place in the width, from 0 to 1.
 * The tree ends at the last element that has a value.
 * @param {Cells} array
 */
export function heapNodes(array) {
  const root = array.heap_root;
  if (root === undefined) return [];
  const held = [...array.items.entries()].slice(root, root + 2 ** MAX_LEVELS - 1);
  return held.slice(0, held.findLastIndex(([, item]) => item !== null) + 1).map(([offset, item]) => {
    const rank = offset - root + 1;
    const level = Math.floor(Math.log2(rank));
    return { offset, item, rank, level, across: (rank + 0.5) / 2 ** level - 1 };
  });
}

/**
 * @param {{ name: string, value: Cells, old?: Cells }} variable
 * @param {Pointer[]} pointers
 * @param {object} objects
 * @param {number} base
 */
export function heapView({ name, value, old }, pointers, objects, base) {
  const nodes = heapNodes(value).map((node) => ({ ...node, text: clipped(textOf(node.item, objects), 6) }));
  const last = nodes.at(-1);
  if (!last) return null;
  const box = Math.max(26, ...nodes.map(({ text }) => columnsOf(text) * 8 + 10));
  const width = Math.max(2 ** last.level * (box + 3), 180);
  const places = new Map(nodes.map(({ rank, across, level }) => [rank, [across * width, MARGIN + level * LEVEL]]));
  const edges = [...places].map(([rank, [x, y]]) => {
    const parent = places.get(rank >> 1);
    return parent && svg("path", { class: "st-wire", d: `M${parent[0]} ${parent[1] + BOX}L${x} ${y}` });
  });
  const boxes = nodes.map(({ offset, item, text, rank }) => {
    const isChanged = !isSame(item, oldItem(old, offset, item));
    const here = pointers.filter(({ index }) => index === offset + base);
    const label = here.some((pointer) => pointer.isChanged) ? "st-label st-moved" : "st-label";
    return svg(
      "g",
      { transform: `translate(${places.get(rank)})` },
      svg("rect", { class: isChanged ? "st-new" : "st-box", x: -box / 2, width: box, height: BOX, rx: BOX / 2 }),
      svg("text", { y: BOX / 2 }, text),
      svg("text", { class: "st-serial", x: rank % 2 ? 9 : -9, y: -7 }, offset + base),
      here.length > 0 && svg("text", { class: label, y: BOX + 9 }, `▲${here.map((each) => each.name).join(",")}`),
    );
  });
  const whole = width + 2 * MARGIN;
  const picture = svg(
    "svg",
    {
      viewBox: `${-MARGIN} 0 ${whole} ${MARGIN + last.level * LEVEL + BOX + 20}`,
      role: "img",
      "aria-label": `${name} を二分木として見た図`,
      style: { "max-width": `${whole * 1.15}px`, "min-width": `${whole * SMALLEST_SCALE}px` },
    },
    edges,
    boxes,
  );
  const isPartial = value.items.length < value.length || value.items.slice(last.offset + 1).some((item) => item !== null);
  return h(
    "figure",
    { class: "st-graph st-heap" },
    h("div", { class: "st-scroll" }, picture),
    h("figcaption", {}, `${name} を二分木として見た図`, isPartial && "（一部だけ表示）"),
  );
}
