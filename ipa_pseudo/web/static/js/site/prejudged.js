// On the static site, a choice's verdict and the key were worked out when it was built, and need no engine.

import { EngineError } from "../engine.js";
import { dataFile } from "./data.js";

/** @typedef {{ name: string, key_version: string, prejudged?: string }} Listed */
/** @typedef {{ op: string, problem?: string, choice?: string }} Asked */
/** @typedef {(request: Asked, options?: { signal?: AbortSignal }) => Promise<unknown>} Ask */

const OLD_KEY =
  "この問題は更新されたので、古い正解は使えません。通信できる所で、ページの上の「新しい版を開く」を押してください。解答は残ります。";

/**
 * `ask`, with the prebuilt replies in front of it. It refuses to use a key that is known to have changed.
 * @param {Ask} ask
 * @param {Listed[]} problems
 * @param {import("./release.js").Release} release
 * @returns {Ask}
 */
export function withPrejudged(ask, problems, release) {
  return async (request, options) => {
    const problem = problems.find(({ name }) => name === request.problem);
    if (!problem || !["check", "reveal"].includes(request.op)) return ask(request, options);
    const replying = prebuilt(problem, request).then((reply) => reply ?? ask(request, options));
    const [reply] = await Promise.all([replying, release.refresh()]);
    options?.signal?.throwIfAborted();
    if (release.hasOldKey(problem)) throw new EngineError(OLD_KEY);
    return reply;
  };
}

/** Nothing if the request says more than the build asked, or if the file cannot be had.
 * @param {Listed} listed @param {Asked} request */
async function prebuilt({ prejudged }, { op, choice, ...others }) {
  if (!prejudged || Object.keys(others).some((field) => field !== "problem")) return undefined;
  const replies = await dataFile(prejudged).catch(() => undefined);
  return op === "reveal" ? replies?.reveal : choice && replies?.choices[choice];
}
