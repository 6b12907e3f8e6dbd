// One run as the stepper sees it: an outline of every step, and windows of full states fetched on demand.

import { Route } from "./route.js";

// The engine's windows hold 100 steps. They overlap by one here, so a step and the one before it always come together.
const STRIDE = 99;
const KEPT_WINDOWS = 40;
const NO_STATE = { kind: "none", row: -1, depth: 0, printed: 0, frames: [], globals: [], objects: {}, picture: null };

/** The mistakes that kept a run from starting. */
export class Refusal extends Error {
  constructor(diagnostics) {
    super(diagnostics[0].title);
    this.diagnostics = diagnostics;
  }
}

export async function record(engine, request, step, signal) {
  const ask = async (fields, until = signal) => {
    const reply = await engine.ask({ ...request, ...fields }, { signal: until });
    if (reply.errors.length) throw new Refusal(reply.errors);
    return reply;
  };
  const number = windowOf(step ?? 1);
  return new Recording(ask, await ask({ op: "steps", from: firstOf(number) }), number);
}

const windowOf = (step) => Math.floor(Math.max(step - 2, 0) / STRIDE);
const firstOf = (number) => number * STRIDE + 1;

class Recording {
  #windows = new Map();

  constructor(ask, run, number) {
    this.ask = ask;
    this.run = run;
    this.steps = run.outline.rows.length;
    /** A run that fails has one more position than steps: the step that it could not finish. */
    this.last = Math.max(this.steps + (run.error ? 1 : 0), 1);
    this.route = new Route(run.outline, this.last, run.is_cut);
    this.#windows.set(number, Promise.resolve(run.window));
  }

  /** Whether a step of the run lies past the point where the recording was cut. */
  isBeyond(step) {
    return this.run.is_cut && step > this.last;
  }

  /** The state after a step as `now`, and after the one before it as `before`. */
  async moment(step) {
    const recorded = Math.min(step, this.steps);
    const number = windowOf(recorded);
    const states = await this.#window(number);
    const now = states[recorded - firstOf(number)] ?? NO_STATE;
    if (step <= this.steps) return { step, now, before: states[step - firstOf(number) - 1] ?? NO_STATE };
    const { error, output } = this.run;
    const depth = now.depth - (now.kind === "return" ? 1 : 0);
    const left = { ...now, depth, frames: now.frames.slice(now.depth - depth) };
    const ending = {
      kind: error ? "error" : "none",
      row: error?.row ?? -1,
      truth: null,
      printed: Math.max([...output].length, now.printed),
    };
    return { step, now: { ...left, ...ending }, before: left };
  }

  /** Fetch the window that a reader going this way will need next. If it fails, it is asked for again when needed. */
  prefetch(step, direction) {
    const ahead = step + (direction * (STRIDE + 1)) / 2;
    if (ahead >= 1 && ahead <= this.steps) this.#window(windowOf(ahead)).catch(() => {});
  }

  #window(number) {
    const states = this.#windows.get(number) ?? this.#fetch(number);
    this.#windows.delete(number);
    this.#windows.set(number, states);
    if (this.#windows.size > KEPT_WINDOWS) this.#windows.delete(this.#windows.keys().next().value);
    return states;
  }

  async #fetch(number) {
    try {
      return (await this.ask({ op: "steps", from: firstOf(number), outline: false })).window;
    } catch (error) {
      this.#windows.delete(number);
      throw error;
    }
  }
}
