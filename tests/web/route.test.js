import assert from "node:assert/strict";
import test from "node:test";

import { Route } from "../../ipa_pseudo/web/static/js/stepper/route.js";

// own(supplied()), where own calls supplied once more.
const outline = {
  rows: [-1, -1, -1, 0, 1, -1, -1, 2, 0, -1],
  depths: [1, 1, 1, 1, 1, 2, 2, 1, 1, 0],
  calls: [1, 4, 6],
};
const whole = () => new Route(outline, 10, false);
const cut = () => new Route({ rows: [0, 1, 2, 2], depths: [0, 1, 1, 1], calls: [2] }, 4, true);

test("supplied code is passed over, both ways, but the end is reached", () => {
  const route = whole();
  assert.deepEqual([route.first, route.next(5), route.back(8), route.back(4), route.next(9)], [4, 8, 5, 4, 10]);
  route.entersSupplied = true;
  assert.deepEqual([route.first, route.next(5), route.back(8)], [1, 6, 7]);
});

test("a run of supplied code alone is stepped through", () => {
  const route = new Route({ rows: [-1, -1, -1], depths: [0, 0, 0], calls: [] }, 3, false);
  assert.deepEqual([route.first, route.next(1), route.hasSupplied], [1, 2, false]);
});

test("leaving a call stops at the next call of the same expression", () => {
  const route = whole();
  route.entersSupplied = true;
  assert.deepEqual([1, 2, 3, 4, 6, 7].map(route.out, route), [4, 4, 4, 10, 8, 8]);
  assert.equal(route.over(5), 8);
});

test("a move that would end past the cut stays where it is, and says why", () => {
  for (const [target, step] of [
    [cut().over(1), 1],
    [cut().out(3), 3],
    [cut().next(4), 4],
    [cut().onRows(2, 1, new Set([0])), 2],
  ]) {
    assert.equal(target.step, step);
    assert.match(target.remark, /記録/);
  }
});
