// Linked objects as boxes and arrows.

import { h, svg } from "../dom.js";
import { cellsOf, oldItem } from "./cells.js";
import { layOut } from "./layout.js";
import { clipped, columnsOf, isArray, isObject, isSame, textOf, variablesOf } from "./values.js";

const LINE = 24;
const LABEL = 15;
const SLOT = 16;
const SERIAL = 13;
const MARGIN = 6;
const SMALLEST_SCALE = 0.65;

const widthOf = (text) => columnsOf(text) * 8;

export function graphView(moment, base) {
  const { objects } = moment.now;
  const { nodes, isTree } = layOut(objects);
  const all = [...nodes.values()];
  const labels = labelsOf(moment, base);
  for (const node of all) {
    node.labels = labels.filter(({ target }) => target === node.id);
    node.texts = node.data.map(
      ([name, value]) => (node.data.length > 1 ? `${name}: ` : "") + clipped(textOf(value, objects), 14),
    );
    node.olds = new Map(moment.before.objects[node.id]?.fields ?? objects[node.id].fields);
  }
  const { width, height } = measure(all, isTree);
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": description(all, objects),
      style: { "max-width": `${width * 1.15}px`, "min-width": `${width * SMALLEST_SCALE}px` },
    },
    all.map((node) => boxView(node)),
    all.map((node) =>
      node.links.map((link) => linkView(node, link, slotOf(node, link, isTree), nodes.get(link.target), isTree)),
    ),
    all.map((node) => labelsView(node, isTree)),
  );
  const legend = [
    ...new Map(Object.values(objects).map((object) => [object.class, object.fields.map(([name]) => name)])),
  ];
  return h(
    "figure",
    { class: "st-graph" },
    h("div", { class: "st-scroll" }, picture),
    h("figcaption", {}, legend.map(([name, fields]) => `${name}（${fields.join("・")}）`).join("、"), "　# は作られた順、斜線は未定義"),
  );
}

function labelsOf(moment, base) {
  const within = (name, value, old) => {
    if (isArray(value))
      return [...cellsOf(value)].flatMap(([at, item]) => within(`${name}[${at + base}]`, item, oldItem(old, at, item)));
    return isObject(value) ? [{ name, target: value.object, isChanged: !isSame(value, old) }] : [];
  };
  return variablesOf(moment).flatMap(({ name, value, old }) => within(name, value, old));
}

/** Gives every node its `x`, `y`, `width` and `height`. */
function measure(nodes, isTree) {
  const most = (size, among = nodes) => Math.max(0, ...among.map(size));
  const labelWidth = (node) => most(({ name }) => widthOf(name) * 0.9 + 14, node.labels);
  const inner = Math.max(
    34,
    most((node) => most(widthOf, node.texts)) + 14,
    isTree ? most((node) => node.links.length) * SLOT : 0,
  );
  // In a chain, the links that lead back have slots on the left.
  const inset = !isTree && nodes.some(({ links }) => links.some(({ isBackward }) => isBackward)) ? SLOT : 0;
  const width = inset + inner + (isTree || !most((node) => node.ahead.length) ? 0 : SLOT);
  const pitch = isTree ? width + 26 : Math.max(width + 22, most(labelWidth));
  let y = MARGIN;
  for (let row = 0; row <= most((node) => node.row); row += 1) {
    const inRow = nodes.filter((node) => node.row === row);
    if (!isTree)
      y +=
        Math.max(
          most((node) => node.labels.length, inRow),
          row ? 1 : 2,
        ) *
          LABEL +
        2;
    for (const node of inRow) {
      const body = SERIAL + Math.max(node.texts.length, 1) * LINE;
      const height = isTree ? body + SLOT - 4 : Math.max(body + 6, node.ahead.length * SLOT);
      Object.assign(node, {
        x: MARGIN + node.column * pitch + (isTree ? 0 : (pitch - width) / 2),
        y,
        width,
        inset,
        inner,
        body: isTree ? body : height,
        height,
      });
    }
    y += most((node) => Math.max(node.height, isTree ? node.labels.length * LABEL : 0), inRow) + 26;
  }
  return {
    width: most((node) => node.x + width + Math.max(isTree ? labelWidth(node) : 0, isTree ? 48 : 16)) + MARGIN,
    height: y,
  };
}

function slotOf(node, link, isTree) {
  const side = node.links.filter(({ isBackward }) => isTree || isBackward === link.isBackward);
  const position = side.indexOf(link);
  const share = (isTree ? node.width : node.height) / side.length;
  if (isTree)
    return { x: node.x + position * share, y: node.y + node.body, width: share, height: node.height - node.body };
  return {
    x: link.isBackward ? node.x : node.x + node.inset + node.inner,
    y: node.y + position * share,
    width: SLOT,
    height: share,
  };
}

function boxView(node) {
  const { x, y, width, height, inset, inner, body } = node;
  const share = (body - SERIAL) / node.texts.length;
  const top = y + SERIAL;
  const texts = node.data.map(([name, value], line) => [
    !isSame(value, node.olds.get(name)) &&
      svg("rect", { class: "st-field st-new", x: x + inset, y: top + line * share, width: inner, height: share }),
    svg("text", { x: x + inset + inner / 2, y: top + (line + 0.5) * share }, node.texts[line]),
  ]);
  return svg(
    "g",
    {},
    svg("rect", { class: "st-box", x, y, width, height, rx: 3 }),
    texts,
    svg("text", { class: "st-serial", x: x + inset + inner / 2, y: y + SERIAL / 2 + 1 }, `#${node.id}`),
  );
}

function linkView(node, link, slot, target, isTree) {
  const old = node.olds.get(link.field);
  const isChanged = ((link.index === undefined ? old : old?.items?.[link.index])?.object ?? null) !== link.target;
  const from = [slot.x + slot.width / 2, slot.y + slot.height * (node.inset ? (link.isBackward ? 0.7 : 0.3) : 0.5)];
  let mark = svg("path", { d: `M${slot.x} ${slot.y + slot.height}l${slot.width} ${-slot.height}`, class: "st-nil" });
  if (target)
    mark = [svg("circle", { cx: from[0], cy: from[1], r: 2.5 }), arrow(from, ...route(from, node, target, isTree))];
  else if (link.target) mark = svg("text", { x: from[0], y: from[1] }, "…");
  return svg(
    "g",
    { class: isChanged ? "st-link st-new" : "st-link" },
    svg("title", {}, link.field),
    svg("rect", { class: "st-field", ...slot }),
    mark,
  );
}

/** The two control points and the end of the curve from a slot to a box. */
function route([x, y], node, target, isTree) {
  const [left, right, bottom] = [target.x, target.x + target.width, target.y + target.height];
  const middle = (left + right) / 2;
  const straight = (end) => [[x, y], [x, y], end];
  if (isTree && target.row > node.row) return straight([middle, target.y]);
  if (target.row === node.row) {
    if (!isTree && target.column === node.column + 1) return straight([left, Math.min(y, bottom - 4)]);
    if (node.inset && target.column === node.column - 1 && x < node.x + SLOT)
      return straight([right, Math.min(y, bottom - 4)]);
    const end = target === node ? left + 8 : middle + (left < x ? 4 : -8);
    return [
      [x, bottom + 28],
      [end, bottom + 28],
      [end, bottom],
    ];
  }
  if (target.row > node.row)
    return [
      [x, y + 40],
      [left - 30, target.y + 8],
      [left, target.y + 8],
    ];
  if (isTree)
    return [
      [x + 50, y + 30],
      [right + 50, bottom],
      [right, bottom - 6],
    ];
  return [
    [x + 24, y],
    [left + 12, bottom + 36],
    [left + 12, bottom],
  ];
}

function arrow(from, first, second, end) {
  const degrees = (Math.atan2(end[1] - second[1], end[0] - second[0]) * 180) / Math.PI;
  return [
    svg("path", { class: "st-wire", d: `M${from}C${first} ${second} ${end}` }),
    svg("polygon", { points: "1,0 -8,-4 -8,4", transform: `translate(${end}) rotate(${degrees})` }),
  ];
}

function labelsView({ labels, x, y, width }, isTree) {
  return labels.map(({ name, isChanged }, position) => {
    const place = isTree
      ? { x: x + width + 6, y: y + 8 + position * LABEL }
      : { x: x + width / 2, y: y - 11 - position * LABEL };
    const classes = ["st-label", isTree && "st-beside", isChanged && "st-moved"].filter(Boolean).join(" ");
    return svg("text", { class: classes, ...place }, isTree ? `←${name}` : `▼${name}`);
  });
}

function description(nodes, objects) {
  const named = (object) => textOf(object && { object }, objects);
  const sentences = nodes.map(({ id, labels, links }) => [
    labels.map(({ name }) => `${name} は ${named(id)}。`),
    links.map(({ field, target }) => `${named(id)} の ${field} は ${named(target)}。`),
  ]);
  return sentences.flat(2).join("");
}
