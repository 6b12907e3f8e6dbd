// Variables as pictures: a box for a plain value, cells for an array or an indexed string, a grid for rows of them.

import { h } from "../dom.js";
import { cellsOf, oldItem, withGaps } from "./cells.js";
import { graphView } from "./graph.js";
import { heapView } from "./heap.js";
import { clipped, columnsOf, count, isArray, isObject, isSame, pointersInto, textOf, variablesOf } from "./values.js";

const WIDEST_CELL = 12;

export function variablesView(moment, run) {
  const { picture, objects } = moment.now;
  const all = variablesOf(moment);
  // A board shows all of its array, and an object's box has its variables' names on it.
  const shown = all.filter(
    ({ name, value }) => !(picture?.boards && name === picture.variable) && !(isObject(value) && objects[value.object]),
  );
  const group = (variables) => [
    h(
      "div",
      { class: "st-scalars" },
      variables.filter(({ value }) => !isArray(value)).map((each) => scalarView(each, objects)),
    ),
    variables.filter(({ value }) => isArray(value)).map((each) => arrayView(each, moment, run)),
  ];
  const globals = shown.filter(({ scope }) => scope === "global");
  if (!all.length) return h("p", { class: "st-empty" }, "変数はまだありません。");
  return [
    group(shown.filter(({ scope }) => scope !== "global")),
    Object.keys(objects).length > 0 && graphView(moment, run.index_base),
    globals.length > 0 && [moment.now.depth > 0 && h("h4", {}, "大域変数"), group(globals)],
  ];
}

function scalarView({ name, value, old }, objects) {
  const was = typeof old === "string" && old !== value && h("span", { class: "st-was" }, `${clipped(old, 12)}→`);
  return h(
    "div",
    { class: "st-scalar" },
    h("span", { class: "st-name" }, name),
    cell("span", value, old, objects, was),
  );
}

function cell(tag, value, old, objects, ...before) {
  const isChanged = !isSame(value, old);
  const classes = ["st-cell", isChanged && "st-changed", value === null && "st-undefined"].filter(Boolean).join(" ");
  return h(
    tag,
    { class: classes },
    before,
    clipped(textOf(value, objects), 80),
    isChanged && h("span", { class: "visually-hidden" }, "（変化）"),
  );
}

function arrayView(variable, moment, run) {
  const { name, value, old } = variable;
  const items = [...cellsOf(value).values()];
  const isGrid = items.length > 0 && items.every(isArray);
  const size = value.is_text
    ? `${count(value.length)} 文字`
    : isGrid
      ? `${count(value.length)} 行`
      : `要素数 ${count(value.length)}`;
  const isResized = isArray(old) && old.length !== value.length;
  const isCut = [value, ...(isGrid ? items : [])].some((array) => cellsOf(array).size < array.length);
  const pointers = pointersInto(name, moment, run);
  return h(
    "div",
    { class: "st-array" },
    h(
      "div",
      {},
      h("span", { class: "st-name" }, name),
      h(
        "span",
        { class: isResized ? "st-size st-resized" : "st-size" },
        size,
        isResized && `（前は ${count(old.length)}）`,
        isCut && "・一部だけ表示",
      ),
    ),
    (isGrid ? gridView : rowView)(variable, pointers, moment.now.objects, run.index_base),
    !isGrid && heapView(variable, pointers[0], moment.now.objects, run.index_base),
  );
}

function pointerLabels(pointers, index, label) {
  return pointers
    .filter((each) => each.index === index)
    .map(({ name, isChanged }) => h("span", { class: isChanged ? "st-pointer st-moved" : "st-pointer" }, label(name)));
}

function rowView({ value, old }, [pointers], objects, base) {
  const slot = (index, content) =>
    h(
      "div",
      { class: "st-slot" },
      h("span", { class: "st-index" }, index),
      content,
      pointerLabels(pointers, index, (name) => name),
    );
  const cells = cellsOf(value);
  // Every cell has room for any pointer, so that the cells stay still while the pointers move.
  const widths = [
    ...[...cells.values()].map((item) => (item === null ? 5 : columnsOf(textOf(item, objects)))),
    ...pointers.map(({ name }) => columnsOf(name) - 2),
  ];
  // Loops often stop one past an end, and seeing that is the point.
  const outside = (index) =>
    pointers.some((each) => each.index === index) && slot(index, h("span", { class: "st-cell st-outside" }, "外"));
  return h(
    "div",
    {
      class: pointers.length ? "st-cells st-pointed" : "st-cells",
      style: { "--columns": Math.min(Math.max(0, ...widths), WIDEST_CELL) },
    },
    outside(base - 1),
    withGaps(cells.keys(), value.length).map((offset) => {
      if (offset === null) return h("span", { class: "st-empty" }, "…");
      const item = cells.get(offset);
      return slot(offset + base, cell("span", item, oldItem(old, offset, item), objects));
    }),
    outside(value.length + base),
    value.length === 0 && h("span", { class: "st-empty" }, "（空）"),
  );
}

function gridView({ name, value, old }, [down, across], objects, base) {
  const shown = cellsOf(value);
  const all = [...shown.values()];
  const columns = withGaps(
    all.flatMap((row) => [...cellsOf(row).keys()]),
    Math.max(...all.map((row) => row.length)),
  );
  const head = columns.map((x) =>
    h("th", { scope: "col" }, x === null ? "…" : [pointerLabels(across, x + base, (name) => `${name}▼`), x + base]),
  );
  const isAimedAt = (pointers, index) => pointers.some((each) => each.index === index);
  const rows = withGaps(shown.keys(), value.length).map((y) => {
    if (y === null) return h("tr", {}, h("th", { scope: "row" }, "⋮"));
    const row = shown.get(y);
    const [items, oldRow] = [cellsOf(row), oldItem(old, y, row)];
    const cells = columns.map((x) => {
      if (!items.has(x)) return h("td", { class: "st-empty" }, x !== null && x < row.length && "…");
      const element = cell("td", items.get(x), oldItem(oldRow, x, items.get(x)), objects);
      element.classList.toggle("st-aimed", isAimedAt(down, y + base) && isAimedAt(across, x + base));
      return element;
    });
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        pointerLabels(down, y + base, (name) => `${name}→`),
        y + base,
      ),
      cells,
    );
  });
  const table = h(
    "table",
    { class: across.length ? "st-grid st-pointed" : "st-grid", "aria-label": name },
    h("tr", {}, h("td"), head),
    rows,
  );
  return h("div", { class: "st-scroll" }, table);
}
