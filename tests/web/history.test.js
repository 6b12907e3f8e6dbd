import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { exportWork, importWork, readBackup } from "../../ipa_pseudo/web/static/js/history/backup.js";
import { inStudyOrder, nextProblem } from "../../ipa_pseudo/web/static/js/history/course.js";
import { History, wasMissed } from "../../ipa_pseudo/web/static/js/history/history.js";

const SUM = { name: "sum", key_version: "first" };
const REKEYED = { ...SUM, key_version: "second" };

class Records extends Map {
  names = () => [...this.keys()];
  receive = (name, value) => Boolean(this.set(name, value));
}

const recordsOf = (values = {}) => new Records(Object.entries(values));
const carry = (from, to) => importWork(to, readBackup(exportWork(from)));

function released() {
  const { records } = JSON.parse(readFileSync(new URL("../released/browser.json", import.meta.url), "utf8"));
  return new Records(Object.entries(records).map(([name, text]) => [name, JSON.parse(text).value]));
}

/** Each attempt gives another answer. */
function after(kinds, records = recordsOf(), problem = SUM) {
  const history = new History(records);
  for (const [at, kind] of kinds.split(" ").entries()) {
    history.add(problem, kind === "hint" ? { kind, hint: 2 } : { kind, answer: String(at) });
  }
  return history;
}

for (const [kinds, ...expected] of [
  ["afresh", "new", "alone", 0, false],
  ["solved", "solved", "alone", 0, false],
  ["missed", "missed", "alone", 1, true],
  ["key", "missed", "shown", 0, true],
  ["missed missed solved", "solved", "alone", 2, true],
  ["missed hint solved", "solved", "hinted", 1, true],
  ["missed key hint solved", "solved", "shown", 1, true],
  ["solved key missed hint solved", "solved", "alone", 0, false],
  ["missed key afresh", "missed", "shown", 1, true],
  ["missed key afresh solved", "solved", "alone", 0, false],
  ["solved afresh missed", "missed", "alone", 1, true],
]) {
  test(`the standing after ${kinds}`, () => {
    const standing = after(kinds).standing(SUM);
    assert.deepEqual([standing.state, standing.help, standing.misses, wasMissed(standing)], expected);
  });
}

test("the same answer judged twice is one attempt", () => {
  const history = after("missed");
  history.add(SUM, { kind: "missed", answer: "0" });
  assert.equal(history.entries(SUM).length, 1);
});

test("hints stay open until the problem is started afresh", () => {
  assert.equal(after("missed hint missed").hintsTaken(SUM), 2);
  assert.equal(after("missed hint afresh").hintsTaken(SUM), 0);
});

test("a changed key asks for another look, until the problem is judged by it", () => {
  const history = after("missed hint solved");
  assert.equal(history.standing(REKEYED).state, "outdated");
  assert.equal(history.hintsTaken(REKEYED), 0);
  history.add(REKEYED, { kind: "solved", answer: "2" });
  const { state, help } = history.standing(REKEYED);
  assert.deepEqual([state, help], ["solved", "alone"]);
});

test("a problem solved with the first release stays solved, and its record unchanged", () => {
  const [records, streak] = [released(), { ...SUM, name: "streak" }];
  const history = after("key", records, streak);
  assert.deepEqual(history.standing(streak), { state: "solved", help: "earlier", misses: 0, at: 0 });
  for (const [name, value] of released()) assert.deepEqual(records.get(name), value);
  assert.equal(after("afresh missed", records, streak).standing(streak).state, "missed");
});

test("a damaged log keeps the entries that can be read", () => {
  const records = recordsOf({ "history/sum": [null, 3, { kind: "solved" }, { kind: "missed", at: 5 }] });
  assert.deepEqual(new History(records).entries(SUM), [{ kind: "missed", at: 5 }]);
});

test("an exported file carries everything to an empty browser", () => {
  const [from, to] = [released(), recordsOf()];
  after("missed solved", from);
  carry(from, to);
  assert.deepEqual(Object.fromEntries(to), Object.fromEntries(from));
});

test("importing keeps all that is here, adds the rest, and can be repeated", () => {
  const own = { "answer/knight": { fills: { キ: "x" } }, playground: { listing: "print(1)" } };
  const [from, to] = [released(), recordsOf({ ...own, "answer/streak": { choice: "", fills: {} } })];
  after("missed", from);
  after("key", to);
  const backup = readBackup(exportWork(from));
  const { logged, left } = importWork(to, backup);
  assert.deepEqual([logged, left], [["answer/knight"], ["playground"]]);
  for (const [name, value] of Object.entries(own)) assert.deepEqual(to.get(name), value);
  assert.equal(to.get("answer/streak").choice, "イ");
  const history = new History(to);
  assert.equal(history.entries({ name: "knight" })[0].answer, "キ = board[v][h] ← 0");
  assert.deepEqual(new Set(history.entries(SUM).map(({ kind }) => kind)), new Set(["missed", "key"]));
  assert.deepEqual(importWork(to, backup), { added: [], logged: [], left: ["playground"], unsaved: [] });
});

test("what storage refuses is not reported as imported", () => {
  const { added, unsaved } = carry(released(), Object.assign(recordsOf(), { receive: () => false }));
  assert.deepEqual([added, unsaved], [[], released().names()]);
});

test("a file that is foreign, cut short or of a later version is refused with the reason", () => {
  const whole = exportWork(released());
  for (const text of ["", "null", '{"records": {}}', whole.slice(0, -9), whole.replace("records", "other")]) {
    assert.throws(() => readBackup(text), /書き出したファイルではない/);
  }
  assert.throws(() => readBackup(whole.replace('"version": 1', '"version": 2')), /新しい版/);
});

test("a problem follows those whose answers it shows, even if some show each other's", () => {
  const shows = { a: ["c", "absent"], b: [], c: [], d: ["e"], e: ["d"] };
  const problems = Object.entries(shows).map(([name, names]) => ({ name, shows_answers_of: names }));
  assert.deepEqual(inStudyOrder(problems).map(({ name }) => name), ["b", "c", "a", "d", "e"]);
});

test("the next problem is the next that the filter lets through", () => {
  const problems = ["a", "b", "c", "d"].map((name, at) => ({ name, topic: at === 2 ? "木" : "配列" }));
  const records = recordsOf();
  for (const problem of problems.slice(2)) after("missed", records, problem);
  const next = (filter) => nextProblem(records.set("filter", filter), problems, problems[0]).name;
  assert.deepEqual([{}, { result: "missed" }, { result: "missed", topic: "配列" }, { topic: "gone" }].map(next), [..."bcdb"]);
});
