import assert from "node:assert/strict";
import { test } from "node:test";

import { RECORD, Sitting } from "../../ipa_pseudo/web/static/js/exam/sitting.js";
import { History, wasMissed } from "../../ipa_pseudo/web/static/js/history/history.js";

const MINUTE = 60_000;
const FRESH = { key_version: "1", order: ["イ", "ア"], choice: "", is_for_later: false, was_opened: false, milliseconds: 0 };
const EXAM = { items: ["sum", "sort"].map((name) => ({ name, ...FRESH })), minutes: 10 };

function begun() {
  const [records, clock] = [new Map(), { minutes: 100 }];
  const tab = () => new Sitting(records, () => clock.minutes * MINUTE);
  tab().start(EXAM);
  return { records, clock, tab };
}

const spent = ({ saved }) => saved.items.map(({ milliseconds }) => milliseconds / MINUTE);

test("the clock runs on while the page is closed, but that time counts for no question", () => {
  const { clock, tab } = begun();
  clock.minutes += 1;
  tab().work(1);
  clock.minutes += 2;
  tab().settle();
  clock.minutes += 4;
  tab().resume();
  clock.minutes += 1;
  tab().work(1, { choice: "ア" });
  assert.deepEqual([tab().millisecondsLeft / MINUTE, spent(tab())], [2, [1, 3]]);
});

test("nothing is taken after the deadline or the handing in, and a second tab cannot start over", () => {
  const { clock, tab } = begun();
  tab().work(0, { choice: "ア" });
  tab().start(EXAM);
  clock.minutes += 11;
  tab().work(0, { choice: "イ" });
  tab().handIn();
  clock.minutes -= 5;
  tab().work(0, { choice: "イ" });
  const { items, handed_in, deadline } = tab().saved;
  assert.deepEqual([items[0].choice, handed_in], ["ア", deadline]);
});

test("a miss goes into the history once, under the problem's own label, even after an earlier success", () => {
  const { records, tab } = begun();
  const history = new History(records);
  const [sum, sort] = EXAM.items;
  history.add(sum, { kind: "solved", answer: "ア" });
  const result = { marks: [{ attempt: "missed", choice: "ア" }, { attempt: null }], total: {}, fields: [], topics: [] };
  tab().handIn();
  for (const each of [tab(), tab()]) each.finish(each.saved.started, result, (item) => item.order[0]);
  const told = history.entries(sum).map(({ kind, answer }) => answer ?? kind);
  assert.deepEqual([told, wasMissed(history.standing(sum)), history.entries(sort)], [["ア", "afresh", "イ"], true, []]);
});

test("a damaged record is no exam", () => {
  const { records, tab } = begun();
  const whole = records.get(RECORD);
  for (const damage of [{ items: [null] }, { items: "x" }, { current: 5 }, { deadline: "soon" }]) {
    records.set(RECORD, { ...whole, ...damage });
    assert.equal(tab().saved, undefined);
  }
});
