// Has the engine read what is being typed, whenever the typing pauses.

import { EngineError } from "./engine.js";

const PAUSE_MILLISECONDS = 400;

/**
 * One reading at a time, so that none pile up while the engine loads. Nobody asked for them, so an engine that is
 * away is reported only when they run.
 * @param {() => Promise<unknown>} read
 */
export function proofreader(read) {
  let pause = 0;
  let isReading = false;
  let isDue = false;

  async function now() {
    cancel();
    isDue = isReading;
    if (isReading) return;
    isReading = true;
    try {
      await read();
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
    } finally {
      isReading = false;
    }
    if (isDue) now();
  }

  function soon() {
    cancel();
    pause = setTimeout(now, PAUSE_MILLISECONDS);
  }

  function cancel() {
    clearTimeout(pause);
    isDue = false;
  }

  return { now, soon, cancel };
}
