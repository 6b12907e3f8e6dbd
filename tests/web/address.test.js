import assert from "node:assert/strict";
import test from "node:test";

import { problemNamed, route } from "../../ipa_pseudo/web/static/js/address.js";

const ENDINGS = ["", ".", ").", ",", "!", ">", '"', "/", "。", "、", "）", "」です。", "】", "…", " を見て", "%"];
const PROBLEMS = ["knight", "knight-moves", "問1", "問1（改）", "a.b"].map((name) => ({ name }));
const routeOf = (link) => route(new URL(link, "https://example.test/").hash);

for (const ending of ENDINGS) {
  test(`a link survives ${JSON.stringify(ending)} at its end`, () => {
    for (const problem of PROBLEMS) {
      const { name } = routeOf(`#/problem/${encodeURIComponent(problem.name)}${ending}`);
      assert.equal(problemNamed(PROBLEMS, name), problem);
    }
    for (const section of ["shared", "question"])
      assert.deepEqual(routeOf(`#/${section}/1.eJ-_x-${ending}`), { section, name: "1.eJ-_x-" });
    assert.deepEqual(routeOf(`#/own/0a1b${ending}`), { section: "own", name: "0a1b" });
    assert.equal(routeOf(`#/play${ending}`).section, "play");
    assert.equal(routeOf(`#/${ending}`).section, "");
  });
}

test("a problem that is gone is not taken for one with a shorter name", () => {
  for (const name of ["knight-padded", "knights", "問12", "問1・2", "問1（旧）", "knight.v2"])
    assert.equal(problemNamed(PROBLEMS, name), undefined);
});
