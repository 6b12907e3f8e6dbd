// The page's one way to the Python engine: `ask(request)` gives the reply of the JSON interface.
//
// `state` is "loading", "ready" or "failed", and a "change" event tells of each change. `ask` waits while the engine
// loads. It rejects with an AbortError if its signal aborts, and with an EngineError, whose message is for the
// reader, if the engine cannot be reached.

export class EngineError extends Error {}

export function connect(config) {
  return config.kind === "server" ? new ServerEngine() : new WorkerEngine(config);
}

class ServerEngine extends EventTarget {
  state = "ready";

  async ask(request, { signal } = {}) {
    const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
    let response;
    try {
      response = await fetch("api", { ...options, body: JSON.stringify(request) });
      if (response.ok) return await response.json();
    } catch (error) {
      if (signal?.aborted) throw error;
      throw new EngineError("サーバーにつながりません。ipa-run serve が動いているか確かめてください。");
    }
    if (response.status === 413) throw new EngineError("プログラムが大きすぎます。1 MB までにしてください。");
    throw new EngineError("実行を続けられませんでした。少し待ってから、もう一度試してください。");
  }

  retry() {}
}

const LOAD_FAILED = "実行エンジンを読み込めませんでした。通信の状態を確かめて、もう一度試してください。";
const CRASHED = "実行エンジンが止まったので、読み込み直しています。もう一度試してください。";
// A restart takes seconds, so an abandoned run gets this long to end by its own step count.
const GRACE_MILLISECONDS = 1500;

class WorkerEngine extends EventTarget {
  state = "loading";
  #config;
  #worker;
  #waiting = [];
  #running = null;

  constructor({ pyodide, archive, pdfReader }) {
    super();
    this.#config = { pyodide: new URL(pyodide, document.baseURI).href, archive: new URL(archive, document.baseURI).href };
    this.#config.pdfReader = new URL(pdfReader, document.baseURI).href;
    this.#start();
  }

  ask(request, { signal } = {}) {
    if (this.state === "failed") this.retry();
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { text: JSON.stringify(request), resolve, reject };
      signal?.addEventListener("abort", () => this.#abandon(job, signal.reason), { once: true });
      this.#waiting.push(job);
      this.#next();
    });
  }

  retry() {
    if (this.state === "failed") this.#start();
  }

  #start() {
    this.#worker?.terminate();
    this.#running = null;
    this.#become("loading");
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => (data.failure ? this.#fail() : this.#done(data.reply));
    this.#worker.onerror = () => this.#fail();
    this.#worker.postMessage(this.#config);
  }

  #done(reply) {
    this.#running?.resolve(JSON.parse(reply));
    this.#running = null;
    this.#become("ready");
    this.#next();
  }

  #fail() {
    if (this.state === "ready") {
      this.#running?.reject(new EngineError(CRASHED));
      this.#start();
      return;
    }
    this.#worker.terminate();
    for (const job of this.#waiting.splice(0)) job.reject(new EngineError(LOAD_FAILED));
    this.#become("failed");
  }

  #next() {
    if (this.state !== "ready" || this.#running || !this.#waiting.length) return;
    this.#running = this.#waiting.shift();
    this.#worker.postMessage(this.#running.text);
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
