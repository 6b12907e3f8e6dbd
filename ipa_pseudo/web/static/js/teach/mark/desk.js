// One quiz's marking: the files that are open, the marks, and the requests that change them. It draws nothing.

import { base64Of } from "../files.js";
import { AS_IT_STANDS, distinctHandouts, keep, kept, meantHandout } from "./decisions.js";

/** @import { App } from "../../own/types.js" */
/** @import { Quiz } from "../types.js" */
/** @import { Columns, Decisions, Marks, Message, Reading, Upload } from "./types.js" */

const MAX_MEGABYTES = 10; // of the sheet and of the roster, which go in one request

/** The engine's reasons for not doing something. */
export class Refusal extends Error {
  /** @param {Pick<Message, "title" | "cause">[]} messages */
  constructor(messages) {
    super();
    this.messages = messages;
  }
}

/**
 * The open files of each quiz. They outlive the view, so that a look at a problem loses nothing, but not the page.
 * @type {Map<string, { sheet?: Upload, roster?: Upload, reading: Reading }>}
 */
const opened = new Map();

export class Desk {
  /** @type {Marks | undefined} */
  marks;
  /** @type {Columns | undefined} */
  columns;
  /** @type {string | undefined} */
  #presentRecord;
  #app;
  #quiz;

  /**
   * @param {App} app
   * @param {Quiz} quiz
   */
  constructor(app, quiz) {
    this.#app = app;
    this.#quiz = quiz;
    this.handouts = distinctHandouts(quiz.handouts);
    this.files = opened.get(quiz.id) ?? { reading: { worksheet: "", columns: {} } };
    opened.set(quiz.id, this.files);
  }

  get decisions() {
    return kept(this.#app.store, this.#quiz.id).decisions;
  }

  get meant() {
    return meantHandout(this.handouts, kept(this.#app.store, this.#quiz.id).handout);
  }

  /** @param {string} chosen */
  mean(chosen) {
    keep(this.#app.store, this.#quiz.id, { handout: { chosen, latest: this.handouts.at(-1)?.at ?? 0 } });
    this.files.reading.columns = {};
    return this.mark();
  }

  /**
   * Resolves to true for a workbook of results, which brings its decisions and leaves the open sheet as it is.
   * @param {File} file
   */
  async open(file) {
    const sheet = await uploadOf(file);
    const { decisions } = await this.#ask({ ...(await this.#request("teach-mark-decisions")), sheet });
    if (!decisions) await this.setSheet(sheet);
    else if (this.marks) await this.decide(() => decisions);
    else {
      const cause = `「${file.name}」は採点結果のファイルです。答案の表で採点してから、もう一度ドロップしてください。`;
      throw new Refusal([{ title: "先に、答案の表を開いてください", cause }]);
    }
    return Boolean(decisions);
  }

  /** @param {Upload} [sheet] */
  setSheet(sheet) {
    Object.assign(this.files, { sheet, reading: { worksheet: "", columns: {} } });
    return this.mark();
  }

  /** @param {File} [file] */
  async setRoster(file) {
    const roster = file && (await uploadOf(file));
    if (roster) await this.#ask({ op: "teach-mark-roster", roster });
    this.files.roster = roster;
    await this.mark();
  }

  /** @param {Reading} reading */
  reread(reading) {
    this.files.reading = reading;
    return this.mark();
  }

  /** Marks that belong to other files or columns never stay. */
  async mark() {
    this.marks = this.columns = undefined;
    if (!this.files.sheet) return;
    const reply = await this.#app.engine.ask(await this.#request("teach-mark"));
    this.columns = reply.columns;
    this.#take(accepted(reply));
  }

  /**
   * A decision that the engine refuses is not kept.
   * @param {(decisions: Decisions) => Decisions} edit
   */
  async decide(edit) {
    this.#take(await this.#ask({ ...(await this.#request("teach-mark")), decisions: edit(this.decisions) }));
  }

  /** @param {{ marks: Marks, columns: Columns, decisions: Decisions }} reply */
  #take({ marks, columns, decisions }) {
    Object.assign(this, { marks, columns });
    keep(this.#app.store, this.#quiz.id, { decisions });
  }

  /**
   * In base64.
   * @param {"xlsx" | "csv" | "slips"} kind
   * @returns {Promise<string>}
   */
  async results(kind) {
    return (await this.#ask({ ...(await this.#request("teach-mark-results")), kind })).file;
  }

  /** @returns {Promise<string>} */
  async emptySheet() {
    return (await this.#ask({ op: "teach-mark-blank", record: await this.#record(), roster: this.files.roster })).file;
  }

  /** @param {string} op */
  async #request(op) {
    const { sheet, roster, reading } = this.files;
    return { op, record: await this.#record(), sheet, roster, ...reading, decisions: this.decisions };
  }

  async #record() {
    const handout = this.handouts.find(({ at }) => String(at) === this.meant);
    if (handout) return handout.record;
    if (this.meant !== AS_IT_STANDS) {
      const cause = "この小テストは、内容を変えて 2 回以上配られています。「学生が解いたもの」を選んでください。";
      throw new Refusal([{ title: "どれを解いた答案なのか決まりません", cause }]);
    }
    return (this.#presentRecord ??= (await this.#ask({ op: "teach-record", quiz: this.#quiz })).record);
  }

  /** @param {object} request */
  async #ask(request) {
    return accepted(await this.#app.engine.ask(request));
  }
}

/** @param {any} reply */
function accepted(reply) {
  if (reply.errors.length) throw new Refusal(reply.errors);
  return reply;
}

/**
 * @param {File} file
 * @returns {Promise<Upload>}
 */
async function uploadOf(file) {
  const { name, size } = file;
  if (size > MAX_MEGABYTES << 20) {
    throw new Refusal([{ title: "ファイルが大きすぎます", cause: `「${name}」は ${MAX_MEGABYTES} MB を超えています。` }]);
  }
  const data = await base64Of(file).catch(() => {
    throw new Refusal([{ title: "ファイルを読めません", cause: `「${name}」は、フォルダか、開けないファイルです。` }]);
  });
  return { name, data };
}
