// Variables as pictures: a box for a plain value, cells for an array or an indexed string, a grid for rows of them.

import { h } from "../dom.js";
import { graphView } from "./graph.js";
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
  const isGrid = value.items.length > 0 && value.items.every(isArray);
  const size = value.is_text
    ? `${count(value.length)} 文字`
    : isGrid
      ? `${count(value.length)} 行`
      : `要素数 ${count(value.length)}`;
  const isResized = isArray(old) && old.length !== value.length;
  const isCut = [value, ...(isGrid ? value.items : [])].some(({ items, length }) => items.length < length);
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
        isCut && "・先頭の部分だけ表示",
      ),
    ),
    (isGrid ? gridView : rowView)(variable, pointers, moment.now.objects, run.index_base),
  );
}

/** An item that the earlier state left out of a long array is not known to have changed. */
const oldItem = (old, position, item) =>
  isArray(old) && position < old.length && position >= old.items.length ? item : old?.items?.[position];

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
  // Every cell has room for any pointer, so that the cells stay still while the pointers move.
  const widths = [
    ...value.items.map((item) => (item === null ? 5 : columnsOf(textOf(item, objects)))),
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
    value.items.map((item, position) =>
      slot(position + base, cell("span", item, oldItem(old, position, item), objects)),
    ),
    value.items.length < value.length ? h("span", { class: "st-empty" }, "…") : outside(value.length + base),
    value.length === 0 && h("span", { class: "st-empty" }, "（空）"),
  );
}

function gridView({ name, value, old }, [down, across], objects, base) {
  const columns = Array.from(
    { length: Math.max(...value.items.map((row) => row.items.length)) },
    (_, position) => position + base,
  );
  const head = columns.map((index) =>
    h(
      "th",
      { scope: "col" },
      pointerLabels(across, index, (name) => `${name}▼`),
      index,
    ),
  );
  const isAimedAt = (pointers, index) => pointers.some((each) => each.index === index);
  const rows = value.items.map((row, y) => {
    const oldRow = oldItem(old, y, row);
    const cells = row.items.map((item, x) => {
      const element = cell("td", item, oldItem(oldRow, x, item), objects);
      element.classList.toggle("st-aimed", isAimedAt(down, y + base) && isAimedAt(across, x + base));
      return element;
    });
    return h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        pointerLabels(down, y + base, (name) => `${name}►`),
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
