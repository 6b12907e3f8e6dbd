import assert from "node:assert/strict";
import { test } from "node:test";

import { isReplacement } from "../../ipa_pseudo/web/static/js/replacement.js";

const TWICE = "○整数型: twice(整数型: x)\n  整数型: y ← [ a ]\n  return y\n";
const OTHER = "○整数型: count(文字列型: word, 文字型: letter)\n  整数型: n ← [ a ]\n  return n\n";

for (const [what, before, after, expected] of [
  ["another program is pasted over it", TWICE, OTHER, true],
  ["it is cleared", TWICE, " \n", true],
  ["a character is typed", TWICE, TWICE.replace("x", "xs"), false],
  ["a longer program is added below", TWICE, TWICE + OTHER, false],
  ["most of it is deleted", TWICE + OTHER, TWICE, false],
  ["the box was empty", "", TWICE, false],
]) {
  test(`a text is ${expected ? "" : "not "}replaced when ${what}`, () => {
    assert.equal(isReplacement(before, after), expected);
  });
}
