// How far the candidate has got in an exercise, and so what may be shown. Nothing here touches the page.

/** @import { Exercise } from "./types.js" */
/** @typedef {{ seed: number, digest: number, answers: number[], isPaused: boolean }} Saved */

export class Progress {
  /** @type {number[]} */
  #answers = [];
  #exercise;
  #seed;
  #digest;
  /** After a slip, until its reason has been read. */
  isPaused = false;

  /**
   * What was saved is taken up only if it answers these very questions: the problem may have changed since.
   * @param {Exercise} exercise
   * @param {number} seed
   * @param {Partial<Saved>} [saved]
   */
  constructor(exercise, seed, saved) {
    this.#exercise = exercise;
    this.#seed = seed;
    this.#digest = digestOf(exercise);
    const answers = saved?.digest === this.#digest && Array.isArray(saved.answers) ? saved.answers : [];
    if (!answers.every((answer, at) => exercise.predictions[at]?.offers[answer])) return;
    this.#answers = [...answers];
    this.isPaused = answers.length > 0 && saved?.isPaused === true;
  }

  /** @returns {Saved} */
  get saved() {
    return { seed: this.#seed, digest: this.#digest, answers: this.#answers, isPaused: this.isPaused };
  }

  get answered() {
    return this.#answers.map((answer, at) => {
      const prediction = this.#exercise.predictions[at];
      return { prediction, offer: prediction.offers[answer], isRight: answer === prediction.right };
    });
  }

  /** The one to answer, or the one whose slip is being explained. Undefined at the end. */
  get current() {
    return this.#exercise.predictions.at(this.#answers.length - Number(this.isPaused));
  }

  /** The part of the table that is filled in. */
  get rows() {
    const end = (this.current?.step ?? Infinity) + Number(this.isPaused);
    return this.#exercise.rows.filter(({ step }) => step < end);
  }

  /** @param {number} offer */
  answer(offer) {
    if (!this.current || this.isPaused) return;
    const isRight = offer === this.current.right;
    this.#answers.push(offer);
    this.isPaused = !isRight;
  }

  carryOn() {
    this.isPaused = false;
  }
}

/** @param {Exercise} exercise */
function digestOf({ input, predictions }) {
  const text = JSON.stringify([input, predictions.map(({ step, clause, offers }) => [step, clause, offers])]);
  return [...text].reduce((digest, char) => (Math.imul(digest, 31) + char.charCodeAt(0)) | 0, 0);
}
