import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";

import { Downloads, STALL_MILLISECONDS } from "../../ipa_pseudo/web/static/js/download.js";

/** Replaces the network and the clock. Gives the requests, whose bodies the test feeds by hand. */
function line({ mock }) {
  const requests = [];
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(globalThis, "fetch", async (url, { signal, cache }) => {
    const start = (body) => {
      requests.push({ url, cache, send: (length) => body.enqueue(new Uint8Array(length)), end: () => body.close() });
      signal.addEventListener("abort", () => body.error(signal.reason));
    };
    return new Response(new ReadableStream({ start }), { status: url === "missing" ? 404 : 200 });
  });
  return requests;
}

test("a slow line is waited for, also by a file that is queued behind another", async (context) => {
  const requests = line(context);
  const progress = [];
  const files = new Downloads().get(["a", "b"], (loaded) => progress.push(loaded));
  for (const request of [requests[0], requests[0], requests[0], requests[1]]) {
    context.mock.timers.tick(STALL_MILLISECONDS - 1);
    request.send(10);
    await settled();
  }
  for (const request of requests) request.end();
  assert.deepEqual((await files).map(({ size }) => size), [30, 10]);
  assert.deepEqual(progress, [0, 10, 20, 30, 40]);
});

test("a stalled line fails, and the retry fetches only what is missing", async (context) => {
  const requests = line(context);
  const downloads = new Downloads();
  const first = downloads.get(["a", "b"]);
  for (const request of requests) request.send(10);
  requests[0].end();
  await settled();
  context.mock.timers.tick(STALL_MILLISECONDS);
  await assert.rejects(first);

  const progress = [];
  const second = downloads.get(["a", "b"], (loaded) => progress.push(loaded));
  requests[2].send(20);
  requests[2].end();
  assert.deepEqual((await second).map(({ size }) => size), [10, 20]);
  assert.deepEqual(requests.map(({ url }) => url), ["a", "b", "b"]);
  assert.deepEqual(progress, [10, 30]);
});

test("an error page is not taken for the file", async (context) => {
  line(context);
  await assert.rejects(new Downloads().get(["missing"]), /404/);
});

test("distrusted files are fetched again, past the caches", async (context) => {
  const requests = line(context);
  const downloads = new Downloads();
  for (const index of [0, 1]) {
    const files = downloads.get(["a"]);
    requests[index].end();
    await files;
    downloads.distrust();
  }
  assert.deepEqual(requests.map(({ cache }) => cache), ["default", "reload"]);
});
