import assert from "node:assert/strict";
import { test } from "node:test";

import { connect, EngineError } from "../../ipa_pseudo/web/static/js/engine.js";

function servedAt(hostname) {
  const sent = [];
  globalThis.location = { hostname };
  globalThis.fetch = async (address) => (sent.push(address), Response.json({ errors: [] }));
  return { engine: connect({ kind: "server" }), sent };
}

test("students' answers are not sent to a server on another device", async () => {
  const { engine, sent } = servedAt("teacher.invalid");
  for (const op of ["teach-mark", "teach-mark-roster"]) await assert.rejects(engine.ask({ op }), EngineError);
  assert.deepEqual(sent, []);
  await engine.ask({ op: "teach-verify" });
  assert.deepEqual(sent, ["api"]);
});

test("on this device they go to the worker that marks", async () => {
  const { engine, sent } = servedAt("127.0.0.1");
  await engine.ask({ op: "teach-mark" });
  assert.deepEqual(sent, ["api/marking"]);
});
