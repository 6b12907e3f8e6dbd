import assert from "node:assert/strict";
import { test } from "node:test";

import { Progress } from "../../ipa_pseudo/web/static/js/predict/progress.js";

const offers = [{ text: "1" }, { text: "2" }];
const exercise = {
  input: "f(1)",
  rows: [1, 2, 3, 4, 5].map((step) => ({ step })),
  predictions: [2, 4].map((step) => ({ step, clause: "x ← x ＋ 1", offers, right: 1 })),
};

test("the table stops before the question, and after a slip until it has been read", () => {
  const progress = new Progress(exercise, 7);
  assert.equal(progress.rows.length, 1);
  progress.answer(0);
  const reloaded = new Progress(exercise, 7, progress.saved);
  assert.deepEqual([reloaded.rows.length, reloaded.current.step, reloaded.isPaused], [2, 2, true]);
  reloaded.carryOn();
  assert.equal(reloaded.rows.length, 3);
  reloaded.answer(1);
  assert.deepEqual([reloaded.rows.length, reloaded.current], [5, undefined]);
});

test("answers to other questions, or damaged ones, are dropped", () => {
  const progress = new Progress(exercise, 7);
  progress.answer(1);
  assert.equal(new Progress({ ...exercise, input: "f(2)" }, 7, progress.saved).answered.length, 0);
  for (const answers of [[9], [1, 1, 1], "1", [null]]) {
    assert.equal(new Progress(exercise, 7, { ...progress.saved, answers }).answered.length, 0);
  }
});
