// Where each button leads, worked out from a run's outline alone.

/**
 * @typedef {{ rows: number[], depths: number[], calls: number[] }} Outline
 * @typedef {number | { step: number, remark: string }} Target With a remark, the move could not be made.
 */

export class Route {
  /** Whether to stop in the code that the problem supplies, which has no row in the listing. */
  entersSupplied = false;
  #outline;
  #calls;
  #last;
  #isCut;

  /**
   * @param {Outline} outline
   * @param {number} last The last position, which in a run that fails is one past its steps.
   * @param {boolean} isCut
   */
  constructor(outline, last, isCut) {
    this.#outline = outline;
    this.#calls = new Set(outline.calls);
    this.#last = last;
    this.#isCut = isCut;
    /** There is something to pass over, and something else to stop at. */
    this.hasSupplied = outline.rows.slice(0, -1).includes(-1) && outline.rows.some((row) => row >= 0);
  }

  /**
   * The end is always a stop, since the result is there.
   * @param {number} step
   */
  stopsAt(step) {
    return this.entersSupplied || !this.hasSupplied || step === this.#last || this.#outline.rows[step - 1] >= 0;
  }

  get first() {
    return this.#stopFrom(1);
  }

  /** @param {number} step @returns {Target} */
  next(step) {
    if (step < this.#last) return this.#stopFrom(step + 1);
    return this.#isCut ? { step, remark: "記録はここまでです。" } : step;
  }

  /** @param {number} step */
  back(step) {
    return this.#find(step, -1, (at) => this.stopsAt(at)) ?? step;
  }

  /**
   * The nearest step that way on one of these rows.
   * @param {number} step @param {1 | -1} direction @param {Set<number>} rows @returns {Target}
   */
  onRows(step, direction, rows) {
    const where = direction < 0 ? "これより前に" : this.#isCut ? "これより後の記録では" : "これより後に";
    const found = this.#find(step, direction, (at) => rows.has(this.#outline.rows[at - 1]));
    return found ?? { step, remark: `${where}、印の行は実行されません。` };
  }

  /**
   * The next step that is not inside a call made from here.
   * @param {number} step @returns {Target}
   */
  over(step) {
    if (step === this.#last) return this.next(step);
    return this.#afterCall(step, (at) => this.#depth(at) <= this.#depth(step));
  }

  /**
   * The first step after the current call has returned. That may begin another call, of the same expression.
   * @param {number} step @returns {Target}
   */
  out(step) {
    const depth = this.#depth(step);
    if (step === this.#last) return this.next(step);
    if (depth === 0) return { step, remark: "いまは、呼出しの中ではありません。" };
    return this.#afterCall(step, (at) => this.#depth(at) - Number(this.#calls.has(at)) < depth);
  }

  /** @param {number} step @param {(at: number) => boolean} isAfter @returns {Target} */
  #afterCall(step, isAfter) {
    const found = this.#find(step, 1, isAfter);
    if (found) return this.#stopFrom(found);
    return this.#isCut ? { step, remark: "この呼出しが終わる所は、記録に入っていません。" } : this.#last;
  }

  /** @param {number} step */
  #stopFrom(step) {
    return this.#find(step - 1, 1, (at) => this.stopsAt(at)) ?? this.#last;
  }

  /** @param {number} step */
  #depth(step) {
    return this.#outline.depths[step - 1] ?? 0;
  }

  /** @param {number} step @param {1 | -1} direction @param {(at: number) => boolean} matches */
  #find(step, direction, matches) {
    const steps = this.#outline.rows.length;
    for (let at = step + direction; at >= 1 && at <= steps; at += direction) if (matches(at)) return at;
    return null;
  }
}
