import assert from "node:assert/strict";
import { test } from "node:test";

import { AS_IT_STANDS, distinctHandouts, meantHandout, withRuling } from "../../ipa_pseudo/web/static/js/teach/mark/decisions.js";

const handout = (at, record) => ({ at, name: "印刷", record });

test("a sheet is marked by the only handout, and never by a guess among several", () => {
  const reprinted = distinctHandouts([handout(1, "x"), handout(2, "x")]);
  const changed = distinctHandouts([handout(1, "x"), handout(2, "y")]);
  assert.equal(meantHandout([], undefined), AS_IT_STANDS);
  assert.equal(meantHandout(reprinted, undefined), "1");
  assert.equal(meantHandout(changed, undefined), "");
  assert.equal(meantHandout(changed, { chosen: "1", latest: 2 }), "1");
  assert.equal(meantHandout([...changed, handout(3, "z")], { chosen: "1", latest: 2 }), "");
});

test("a ruling replaces the one on the same answer of the same version, and an empty one withdraws it", () => {
  const ruling = (version, given) => ({ item: "sum:a", answer: "i+", version, basis: "1f", given });
  const decisions = { rulings: [ruling("A", "○"), ruling("B", "○")] };
  assert.deepEqual(withRuling(decisions, ruling("A", "×")).rulings, [ruling("B", "○"), ruling("A", "×")]);
  assert.deepEqual(withRuling(decisions, ruling("B", "")).rulings, [ruling("A", "○")]);
});
