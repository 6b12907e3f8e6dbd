// Finds out how the problems stand that were edited or added since they were last verified.

import { EngineError } from "../engine.js";
import { saveReview } from "./records.js";

/** @import { App } from "../own/types.js" */
/** @import { Quiz, QuizProblem } from "./types.js" */

/**
 * @param {App} app
 * @param {Quiz} quiz
 * @param {(problem: QuizProblem) => void} onChecked
 */
export function checker({ engine, store }, quiz, onChecked) {
  let isRunning = false;
  let isStopped = false;

  async function run() {
    if (isRunning) return;
    isRunning = true;
    try {
      for (let draft; (draft = quiz.problems.find(({ standing }) => standing === "unchecked")); ) {
        const reply = await engine.ask({ op: "teach-verify", draft });
        if (isStopped) return;
        saveReview(store, quiz, draft, reply);
        onChecked(draft);
      }
    } catch (error) {
      if (!(error instanceof EngineError)) throw error; // the page's banner tells of that
    } finally {
      isRunning = false;
    }
  }

  return { run, stop: () => (isStopped = true) };
}
