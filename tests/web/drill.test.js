import assert from "node:assert/strict";
import { test } from "node:test";

import { route } from "../../ipa_pseudo/web/static/js/address.js";
import { freshAddress, freshNamed } from "../../ipa_pseudo/web/static/js/drill/addresses.js";
import { subjectsOf } from "../../ipa_pseudo/web/static/js/drill/subjects.js";
import { History } from "../../ipa_pseudo/web/static/js/history/history.js";
import { givenAway } from "../../ipa_pseudo/web/static/js/history/spoilers.js";

function storeOf(records = {}) {
  const store = new Map(Object.entries(records));
  return Object.assign(store, { names: (folder) => [...store.keys()].filter((name) => name.startsWith(folder)) });
}

test("blanks are guarded until they are solved or their key is seen, and again when it changes", () => {
  const first = { name: "first", blanks: ["a"], key_version: "1" };
  const edits = { name: "edits", has_line_edits: true, shows_answers_of: ["first"] };
  const plain = { name: "plain", blanks: [], shows_answers_of: ["first"] };
  const history = new History(storeOf());
  const guarded = (problem) => givenAway(problem, [first, edits, plain], history).map(({ name }) => name);

  history.add(first, { kind: "missed" });
  history.add(first, { kind: "hint", hint: 3 });
  assert.deepEqual([first, edits, plain].map(guarded), [["first"], ["first", "edits"], ["first"]]);
  history.add(first, { kind: "solved" });
  history.add(first, { kind: "afresh" });
  history.add(edits, { kind: "key" });
  assert.deepEqual([first, edits, plain].map(guarded), [[], [], []]);
  first.key_version = "2";
  assert.deepEqual(guarded(plain), ["first"]);
});

test("a fresh question's address names its seed and its problem, whatever that is called", () => {
  for (const source of ["own/0a1b", "問 3 (改) 100%", "12"]) {
    const { section, name } = route(freshAddress({ source, seed: 7 }));
    assert.deepEqual(freshNamed(`${section}/${name}`), { source, seed: 7 });
  }
});

test("each fresh question is a round of the problem that it was made from, in order of time", () => {
  const store = storeOf({
    "history/fresh/1/a": [{ kind: "solved", at: 9, answer: "イ" }],
    "history/fresh/2/a": [{ kind: "missed", at: 5 }],
    "history/fresh/3/a": "damaged",
    "history/fresh/1/ab": [{ kind: "key", at: 7 }],
  });
  const [{ fresh_entries: entries }] = subjectsOf(store, [{ name: "a" }], []);
  assert.deepEqual(
    entries.map(({ kind }) => kind),
    ["afresh", "missed", "afresh", "solved"],
  );
});
