// The page's one way to the Python engine: `ask(request)` gives the reply of the JSON interface.
//
// `state` is "idle" until `start()` or the first `ask`, and then "loading", "ready" or "failed". A "change" event tells
// of each change, and a "progress" event of each change of `progress`. `ask` waits while the engine loads. It rejects
// with an AbortError if its signal aborts, and with an EngineError, whose message is for the reader, if the engine
// cannot be reached.

import { EngineFiles } from "./engine-files.js";

export class EngineError extends Error {}

export function connect(config) {
  return config.kind === "server" ? new ServerEngine() : new WorkerEngine(config);
}

const ANOTHER_DEVICE =
  "学生の解答をほかの機器へ送ることになるため、ここでは採点できません。ipa-run serve を動かしているパソコンで開いてください。";

class ServerEngine extends EventTarget {
  state = "ready";
  progress = { loaded: 0, total: 0 };
  isOnThisDevice = ["127.0.0.1", "localhost"].includes(location.hostname);

  async ask(request, { signal } = {}) {
    const isMarking = request.op.startsWith("teach-mark");
    if (isMarking && !this.isOnThisDevice) throw new EngineError(ANOTHER_DEVICE);
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
    let response;
    try {
      response = await fetch(isMarking ? "api/marking" : "api", { ...options, body: JSON.stringify(request) });
      if (response.ok) return await response.json();
    } catch (error) {
      if (signal?.aborted) throw error;
      throw new EngineError("サーバーにつながりません。ipa-run serve が動いているか確かめてください。");
    }
    if (response.status === 413) throw new EngineError("プログラムかファイルが大きすぎます。合わせて 45 MB までにしてください。");
    throw new EngineError("実行を続けられませんでした。少し待ってから、もう一度試してください。");
  }

  start() {}

  retry() {}
}

const LOAD_FAILED = "実行エンジンを読み込めませんでした。通信の状態を確かめて、もう一度試してください。";
const NO_EXTRA = {
  pdfReader: "PDF を読む機能を読み込めませんでした。通信の状態を確かめて、もう一度試してください。",
  teaching: "教員向けの機能を読み込めませんでした。通信の状態を確かめて、もう一度試してください。",
};
const CRASHED = "実行エンジンが止まったので、読み込み直しています。もう一度試してください。";
// A restart takes seconds, so an abandoned run gets this long to end by its own step count.
const GRACE_MILLISECONDS = 1500;
// Starting takes seconds even on an old phone. A worker that the system killed meanwhile says nothing.
const START_MILLISECONDS = 180_000;

class WorkerEngine extends EventTarget {
  state = "idle";
  progress = { loaded: 0, total: 1 };
  isOnThisDevice = true;
  #files;
  #worker;
  #deadline;
  #hasWorked = false;
  #waiting = [];
  #running = null;

  constructor(config) {
    super();
    this.#files = new EngineFiles(config);
    addEventListener("online", () => this.retry());
  }

  ask(request, { signal } = {}) {
    this.start();
    const message = { text: JSON.stringify(request) };
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { message, resolve, reject };
      signal?.addEventListener("abort", () => this.#abandon(job, signal.reason), { once: true });
      const enqueue = (extra) => {
        if (signal?.aborted) return;
        message.extra = extra;
        this.#waiting.push(job);
        this.retry();
        this.#next();
      };
      const role = request.op.startsWith("teach-") ? "teaching" : "pdf" in request && "pdfReader";
      if (role) this.#files.extra(role).then(enqueue, () => reject(new EngineError(NO_EXTRA[role])));
      else enqueue();
    });
  }

  start() {
    if (this.state === "idle") this.#start();
  }

  retry() {
    if (this.state === "failed") this.#start();
  }

  async #start() {
    this.#worker?.terminate();
    this.#running = null;
    this.#become("loading");
    try {
      const files = await this.#files.load((progress) => {
        this.progress = progress;
        this.dispatchEvent(new Event("progress"));
      });
      this.#worker = new Worker(files.worker, { type: "module" });
      this.#worker.onmessage = ({ data }) => (data.failure ? this.#fail(data.failure) : this.#done(data.reply));
      this.#worker.onerror = ({ message }) => this.#fail(message);
      this.#worker.postMessage(files);
      this.#deadline = setTimeout(() => this.#fail("the engine did not start"), START_MILLISECONDS);
    } catch (error) {
      this.#giveUp(error);
    }
  }

  #done(reply) {
    clearTimeout(this.#deadline);
    this.#hasWorked = true;
    this.#running?.resolve(JSON.parse(reply));
    this.#running = null;
    this.#become("ready");
    this.#next();
  }

  #fail(cause) {
    clearTimeout(this.#deadline);
    if (this.state === "ready") {
      this.#running?.reject(new EngineError(CRASHED));
      this.#start();
      return;
    }
    if (!this.#hasWorked) this.#files.distrust();
    this.#giveUp(cause);
  }

  #giveUp(cause) {
    console.warn(cause);
    this.#worker?.terminate();
    for (const job of this.#waiting.splice(0)) job.reject(new EngineError(LOAD_FAILED));
    this.#become("failed");
  }

  #next() {
    if (this.state !== "ready" || this.#running || !this.#waiting.length) return;
    this.#running = this.#waiting.shift();
    this.#worker.postMessage(this.#running.message);
  }

  #abandon(job, reason) {
    job.reject(reason);
    this.#waiting = this.#waiting.filter((other) => other !== job);
    setTimeout(() => this.#running === job && this.#start(), GRACE_MILLISECONDS);
  }

  #become(state) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event("change"));
  }
}
