import assert from "node:assert/strict";
import { test } from "node:test";

import { exportWork, importWork, readBackup } from "../../ipa_pseudo/web/static/js/history/backup.js";
import { blanking, marking, relabelled, unblanking } from "../../ipa_pseudo/web/static/js/teach/edit/marks.js";

class Records extends Map {
  names = (folder) => [...this.keys()].filter((name) => name.startsWith(folder));
  receive = (name, value) => Boolean(this.set(name, value));
}

const edited = (text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end);

test("a blank leaves out the spaces around it, and takes in the blanks that it touches", () => {
  assert.equal(edited("x ← a ＋ b", blanking("x ← a ＋ b", 3, 6)), "x ← 《a》 ＋ b");
  assert.equal(edited("x ← 《a》 ＋ b", blanking("x ← 《a》 ＋ b", 5, 11)), "x ← 《a ＋ b》");
  assert.equal(edited("x ← 《ア: a》", unblanking("x ← 《ア: a》", 6, 6)), "x ← a");
});

test("the marker moves to the caret's line", () => {
  assert.equal(marking("a ← 1  /* α */\nb ← 2", 17, "α").text, "a ← 1\nb ← 2  /* α */");
});

test("what is said of a blank follows it, and comes back with it", () => {
  const [two, one] = [{ a: "i", b: "n" }, { a: "n" }];
  const without = relabelled({ a: 2, b: 3 }, two, one);
  assert.equal(without.a, 3);
  assert.deepEqual(relabelled(without, one, two), { a: 2, b: 3 });
});

test("a backup's quiz that differs comes in beside the one here, once, with its rulings", () => {
  const quiz = { id: "q", title: "第1回", changed: 5, problems: [] };
  const backup = readBackup(exportWork(new Records([["quiz/q", quiz], ["marking/q", { rulings: [1] }]])));
  const here = new Records([["quiz/q", { ...quiz, changed: 9 }]]);
  assert.deepEqual(importWork(here, backup).added.sort(), ["marking/q-5", "quiz/q-5"]);
  assert.equal(here.get("quiz/q").changed, 9);
  assert.deepEqual(importWork(here, backup), { added: [], logged: [], left: [], unsaved: [] });
});
