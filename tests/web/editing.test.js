import assert from "node:assert/strict";
import { test } from "node:test";

import { BLOCKS, newLine, withBlock, withFunction } from "../../ipa_pseudo/web/static/js/indent.js";
import { carried, painted, runs } from "../../ipa_pseudo/web/static/js/marks.js";

const applied = (text, { start, end, text: added }) => text.slice(0, start) + added + text.slice(end);

test("a new line is indented", () => {
  for (const [typed, expected] of [
    ["  x ← 1", "  x ← 1\n  "],
    ["○整数型: f()", "○整数型: f()\n  "],
    ["\u3000ｉｆ (a)", "\u3000ｉｆ (a)\n\u3000  "],
    ["format ← 1", "format ← 1\n"],
    ["if (a) x ← 1 endif", "if (a) x ← 1 endif\n"],
    ["if (a)\n  x ← 1\n  else", "if (a)\n  x ← 1\nelse\n  "],
    ["if (a)\n  if (b)\n    x ← 1\n  endif", "if (a)\n  if (b)\n    x ← 1\n  endif\n  "],
    ["if (a)\n  if (b)\n    x ← 1\n  endif\n  endif", "if (a)\n  if (b)\n    x ← 1\n  endif\nendif\n"],
    ["do\n  x ← 1\nwhile (a)", "do\n  x ← 1\nwhile (a)\n"],
  ])
    assert.equal(applied(typed, newLine(typed, typed.length, typed.length)), expected);
});

test("a block goes on an empty line, after a full one, or around the selection", () => {
  for (const [text, from, to, expected] of [
    ["", 0, 0, "if (条件)\n  \nendif"],
    ["○f()\n  x ← 1", 1, 2, "○f()\n  if (条件)\n    \n  endif\n  x ← 1"],
    ["  a\n  b\nc", 0, 8, "  if (条件)\n    a\n    b\n  endif\nc"],
  ]) {
    const edit = withBlock(BLOCKS.if, text, from, to);
    assert.equal(applied(text, edit), expected);
    assert.equal(expected.slice(...edit.select), "条件");
  }
});

test("a function takes a name that is free", () => {
  assert.equal(applied("func()\n", withFunction("func()\n")), "func()\n\n○整数型: func2(整数型: n)\n  return n");
});

test("marks follow their characters through an edit", () => {
  const marks = carried(painted("𠮷 12", [[2, 4, "literal"]]), "𠮷 12", "𠮷ab 12");
  assert.deepEqual(runs("𠮷ab 12", marks), [
    { text: "𠮷ab ", mark: "" },
    { text: "12", mark: "literal" },
  ]);
});
