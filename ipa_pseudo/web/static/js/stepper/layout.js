// Where linked objects go: chains run left to right, and trees hang from their roots. Places are in columns and rows.

import { isArray, isObject } from "./values.js";

// These fields lead back the way the structure came, so they are drawn but place nothing.
const BACKWARD = /^(prev|parent|back$|前|親)/i;

/** Each node has `id`, `data`, `links`, `column` and `row`. A link has `field`, `isBackward` and `target`, which may be null. */
export function layOut(objects) {
  const nodes = new Map(Object.keys(objects).map((id) => [Number(id), nodeOf(Number(id), objects)]));
  for (const node of nodes.values())
    node.ahead = node.links.filter(({ isBackward }) => !isBackward).map(({ target }) => nodes.get(target));
  const all = [...nodes.values()];
  const isTree = all.some(
    (node) => node.ahead.filter((child) => !child || child.class === node.class).length > 1 && !isHolder(node, all),
  );
  const led = new Set(all.flatMap((node) => node.ahead));
  // The largest structure first. A cycle has no root, so any node may have to start one.
  const roots = all.filter((node) => !led.has(node)).sort((one, other) => reach(other).size - reach(one).size);
  (isTree ? placeTrees : placeChains)([...roots, ...all]);
  return { nodes, isTree };
}

function nodeOf(id, objects) {
  const { class: name, fields } = objects[id];
  const kin = Object.values(objects).filter((object) => object.class === name);
  const holdsObjects = (value) => isArray(value) && value.items.some(isObject);
  const node = { id, class: name, data: [], links: [] };
  fields.forEach(([field, value], position) => {
    const isLink = kin.every((object) => object.fields[position][1] === null || isObject(object.fields[position][1]));
    if (isLink) node.links.push({ field, isBackward: BACKWARD.test(field), target: value?.object ?? null });
    else if (holdsObjects(value))
      node.links.push(
        ...value.items.map((item, index) => ({ field, isBackward: false, index, target: item?.object ?? null })),
      );
    else node.data.push([field, value]);
  });
  return node;
}

/** A queue's `head` and `tail`, say: it leads to objects of another class, and is no branch of a tree. */
const isHolder = (node, all) =>
  node.ahead.every((child) => !child) &&
  all.length > 1 &&
  all.every((other) => other === node || other.class !== node.class);

function reach(node, seen = new Set()) {
  if (node && !seen.has(node)) {
    seen.add(node);
    for (const child of node.ahead) reach(child, seen);
  }
  return seen;
}

const isFree = (node) => node && node.row === undefined;

function placeChains(starts) {
  let row = 0;
  for (const start of starts) {
    const chain = [];
    for (let node = start; isFree(node); node = node.ahead.find(isFree)) {
      node.row = row;
      chain.push(node);
    }
    if (!chain.length) continue;
    // A chain that joins an earlier one ends just before the node that it joins.
    const joined = chain.at(-1).ahead.find((node) => node && node.row < row);
    const first = Math.max((joined?.column ?? 0) - chain.length, 0);
    chain.forEach((node, position) => (node.column = first + position));
    row += 1;
  }
}

// In order, so a lone left child is still to the left. Neighbours in that order never share a row, and may overlap.
function placeTrees(starts) {
  let column = 0;
  const place = (node, row) => {
    node.row = row;
    const children = node.ahead.map((child) => {
      if (!isFree(child)) return null;
      child.row = row + 1;
      return child;
    });
    const half = Math.ceil(children.length / 2);
    for (const child of children.slice(0, half)) if (child) placeApart(child, row + 1);
    node.column = column;
    column += 0.6;
    for (const child of children.slice(half)) if (child) placeApart(child, row + 1);
  };
  const lastIn = [];
  const placeApart = (node, row) => {
    column = Math.max(column, (lastIn[row]?.column ?? -1) + 1);
    lastIn[row] = node;
    place(node, row);
  };
  for (const start of starts) {
    if (!isFree(start)) continue;
    placeApart(start, 0);
    column += 0.8;
  }
}
