// Read the values of a state: their text, what a step changed, and which variables point into an array.

import { cellsOf } from "./cells.js";

export const isArray = (value) => Boolean(value?.items);
export const isObject = (value) => Boolean(value?.object);
export const count = (number) => number.toLocaleString("ja-JP");

export function clipped(text, limit) {
  const characters = [...text];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : text;
}

/** In the columns of a fixed-width font. */
export const columnsOf = (text) => [...text].reduce((sum, character) => sum + (character > "\u00ff" ? 2 : 1), 0);

/** An object is named by its class, its number and its first plain field, which is what its box shows. */
export function textOf(value, objects) {
  if (value === null || value === undefined) return "未定義";
  if (isObject(value)) {
    const object = objects[value.object];
    const field = object?.fields.find(([, content]) => typeof content === "string");
    return object ? `${object.class}#${value.object}(${field?.[1] ?? "…"})` : `インスタンス#${value.object}`;
  }
  if (!isArray(value)) return value;
  const rest = value.length > value.items.length ? ["…"] : [];
  if (value.is_text) return `"${[...value.items, ...rest].join("")}"`;
  return `{${[...value.items.map((item) => textOf(item, objects)), ...rest].join(", ")}}`;
}

/** Of a long array, only the items that both states hold can be compared. */
export function isSame(one, other) {
  if (isArray(one) && isArray(other)) {
    const others = cellsOf(other);
    const isAlike = ([offset, item]) => !others.has(offset) || isSame(item, others.get(offset));
    return one.length === other.length && [...cellsOf(one)].every(isAlike);
  }
  return isObject(one) && isObject(other) ? one.object === other.object : (one ?? null) === (other ?? null);
}

/** The variables in sight, the nearest first, each as `{ name, value, old, scope }`. A method sees its object's fields. */
export function variablesOf({ now, before }) {
  const sameCall = now.kind === "call" ? null : before.frames[before.depth - now.depth];
  const paired = (variables, earlier, scope) => {
    const olds = new Map(earlier);
    return variables.map(([name, value]) => ({ name, value, old: olds.get(name), scope }));
  };
  const locals = paired(now.frames[0]?.variables ?? [], sameCall?.variables, "local");
  const own = now.objects[thisOf(now)]?.fields ?? [];
  const all = [
    ...locals,
    ...paired(own, before.objects[thisOf(now)]?.fields ?? own, "field"),
    ...paired(now.globals, before.globals, "global"),
  ];
  return all.filter((variable) => variable === all.find(({ name }) => name === variable.name));
}

const thisOf = ({ frames }) => frames[0]?.variables.find(([name]) => name === "this")?.[1]?.object;

/** What the step changed, down to the cell or field: `{ variable, place, value, old }`. Other objects' fields have no `variable`. */
export function changesOf(moment, base) {
  const within = (variable, place, value, old) => {
    if (isSame(value, old)) return [];
    if (!isArray(value) || value.length !== old?.length || !isArray(old) || value.is_text)
      return [{ variable, place, value, old }];
    const olds = cellsOf(old);
    const shared = [...cellsOf(value)].filter(([offset]) => olds.has(offset));
    return shared.flatMap(([offset, item]) => within(variable, `${place}[${offset + base}]`, item, olds.get(offset)));
  };
  const { objects } = moment.now;
  const variables = variablesOf(moment);
  const isInSight = (object, field) =>
    Number(object) === thisOf(moment.now) && variables.some(({ name, scope }) => name === field && scope === "field");
  const fields = Object.entries(objects).flatMap(([object, { fields }]) => {
    const olds = new Map(moment.before.objects[object]?.fields ?? fields);
    const others = fields.filter(([name]) => !isInSight(object, name));
    return others.flatMap(([name, value]) =>
      within(null, `${textOf({ object }, objects)}.${name}`, value, olds.get(name)),
    );
  });
  return [...variables.flatMap(({ name, value, old }) => within(name, name, value, old)), ...fields];
}

/** For each of an array's two dimensions, its index variables as `{ name, index, isChanged }`. */
export function pointersInto(array, moment, run) {
  const { row } = moment.now;
  const elsewhere = run.walks.filter(({ rows, arrays }) => rows[0] <= row && row <= rows[1] && !arrays.includes(array));
  const variables = variablesOf(moment).filter(({ name }) => !elsewhere.some(({ counter }) => counter === name));
  const dimensions = run.indexes[moment.now.frames[0]?.function ?? ""]?.[array];
  return (Array.isArray(dimensions) ? dimensions : [[], []]).map((names) =>
    variables
      .filter(({ name, value }) => names.includes(name) && typeof value === "string" && /^-?\d+$/.test(value))
      .map(({ name, value, old }) => ({ name, index: Number(value), isChanged: value !== old })),
  );
}
