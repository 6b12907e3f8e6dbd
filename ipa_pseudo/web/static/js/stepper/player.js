// Where the reader is in a recording, and every way of moving. A newer move always overrides one still on its way.

import { count } from "./values.js";

// Each hundred steps searched is a run of the program, so a search gives up in good time.
const SEARCHED_STEPS = 3000;

export class Player {
  step = 1;
  /** While playing, the move that is repeated. */
  playing = null;
  milliseconds = 600;
  #recording;
  #view;
  #shown = 1;
  #turn = 0;
  #timer;

  /** `view` has `draw(moment)`, `say(text)`, `wait(isWaiting)`, `fail(error)` and `played()`. */
  constructor(recording, view) {
    this.#recording = recording;
    this.#view = view;
  }

  /** A move is a function that gives a step, or `{ step, remark }`, perhaps later. It is told when it is stale. */
  go(move) {
    this.pause();
    return this.#make(move);
  }

  toggle(move) {
    const wasPlaying = this.playing === move;
    this.pause();
    if (wasPlaying) return;
    this.playing = move;
    this.#view.played();
    this.#play(this.step === this.#recording.last ? () => this.#recording.route.first : move);
  }

  pause() {
    this.#turn += 1;
    clearTimeout(this.#timer);
    this.playing = null;
    this.#view.wait(false);
    this.#view.played();
  }

  /** Give up a move that is still on its way, and stay at the step that is shown. */
  halt() {
    this.go(() => this.#shown);
  }

  /** The move to the nearest step whose moment `matches`. */
  search(direction, matches, remark) {
    return async (isStale) => {
      const start = this.step;
      for (let step = start + direction; step >= 1 && step <= this.#recording.steps && !isStale(); step += direction) {
        if (await matches(await this.#recording.moment(step))) return step;
        if (Math.abs(step - start) === SEARCHED_STEPS)
          return { step, remark: "ここまで探しましたが、変化はありません。もう一度押すと続きを探します。" };
      }
      const where = direction < 0 ? "前に" : this.#recording.run.is_cut ? "後の記録に" : "後に";
      return { step: start, remark: `これより${where}、${remark}` };
    };
  }

  async #play(move) {
    const isOpen = await this.#make(move);
    if (isOpen === null) return;
    if (isOpen && this.step < this.#recording.last)
      this.#timer = setTimeout(() => this.#play(this.playing), this.milliseconds);
    else this.pause();
  }

  /** Whether there may be further to go, or null if another move took over. */
  async #make(move) {
    const turn = ++this.#turn;
    const isStale = () => turn !== this.#turn;
    this.#view.wait(true);
    try {
      let target = move(isStale);
      // Not awaited when it is at hand, so that quick presses each count from the one before.
      if (target instanceof Promise) target = await target;
      if (isStale()) return null;
      if (this.#recording.isBeyond(target))
        target = { step: this.step, remark: `ステップ ${count(target)} は記録より先なので、開けません。` };
      const direction = (target.step ?? target) < this.step ? -1 : 1;
      this.step = Math.min(Math.max(target.step ?? target, 1), this.#recording.last);
      const moment = await this.#recording.moment(this.step);
      if (isStale()) return null;
      this.#shown = this.step;
      this.#view.draw(moment);
      this.#view.say(target.remark ?? "");
      this.#recording.prefetch(this.step, direction);
      return !target.remark;
    } catch (error) {
      if (isStale()) return null;
      this.#view.fail(error);
      return false;
    } finally {
      if (!isStale()) this.#view.wait(false);
    }
  }
}
