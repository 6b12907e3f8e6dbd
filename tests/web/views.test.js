import assert from "node:assert/strict";
import { test } from "node:test";

import { oldItem, withGaps } from "../../ipa_pseudo/web/static/js/stepper/cells.js";
import { heapNodes } from "../../ipa_pseudo/web/static/js/stepper/heap.js";
import { printedRows } from "../../ipa_pseudo/web/static/js/stepper/rows.js";
import { changesOf } from "../../ipa_pseudo/web/static/js/stepper/values.js";

const long = (...further) => ({ items: ["1"], length: 100, further });

test("each stretch that is left out is one gap", () => {
  assert.deepEqual(withGaps([5, 0, 1, 5], 9), [0, 1, null, 5, null]);
  assert.deepEqual(withGaps([0, 1], 2), [0, 1]);
  assert.deepEqual(withGaps([], 0), []);
});

test("an element that only comes into view has not changed", () => {
  assert.equal(oldItem(long([80, null]), 80, "7"), null);
  assert.equal(oldItem(long([80, null]), 90, "7"), "7");
  assert.equal(oldItem(long(), 100, "7"), undefined);
});

test("a change far along an array is told by its index", () => {
  const state = (array) => ({ kind: "statement", depth: 0, frames: [], objects: {}, globals: [["a", array]] });
  const moment = { before: state(long([80, "0"])), now: state(long([80, "7"], [90, "3"])) };
  assert.deepEqual(changesOf(moment, 1), [{ variable: "a", place: "a[81]", value: "7", old: "0" }]);
});

test("a heap's children hang on either side, down to its last value", () => {
  const nodes = heapNodes({ items: [null, "a", "b", "c", "d", null], length: 6, heap_root: 1 });
  assert.deepEqual(
    nodes.map(({ item, level, across }) => `${item} ${level} ${across}`),
    ["a 0 0.5", "b 1 0.25", "c 1 0.75", "d 2 0.125"],
  );
});

test("an answer of two lines keeps both, and an empty row leaves a gap", () => {
  const line = (row, text) => ({ row, number: row + 1, parts: [{ text, blank: null }] });
  const rows = printedRows([line(0, "a"), line(0, "b"), line(2, "c")]);
  assert.deepEqual(
    rows.map(({ parts, isAfterGap }) => [parts.map(({ text }) => text).join(""), isAfterGap]),
    [["a\nb", false], ["c", true]],
  );
});
