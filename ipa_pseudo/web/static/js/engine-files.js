// What a worker needs to run the engine. The page downloads it once, and starts every worker from its own copy. So a
// stopped run costs no network, and the content types that the host gave do not matter.

import { Downloads } from "./download.js";

/** Roughly. A compressing host does not tell a file's real length. */
const EXPECTED_BYTES = 14_100_000;

/** @typedef {{ loaded: number, total: number }} Progress in bytes */

export class EngineFiles {
  #downloads = new Downloads();
  #config;
  /** @type {Awaited<ReturnType<typeof prepared>> | undefined} */
  #prepared;

  /** @param {{ pyodide: string, archive: string, pdfReader: string, teaching: string }} config */
  constructor(config) {
    this.#config = config;
  }

  /** @param {(progress: Progress) => void} onProgress */
  async load(onProgress) {
    if (this.#prepared) return this.#prepared;
    const { pyodide, archive } = this.#config;
    const urls = [
      new URL("worker.js", import.meta.url).href,
      new URL("stack.js", import.meta.url).href,
      `${pyodide}pyodide.mjs`,
      `${pyodide}pyodide.asm.mjs`,
      `${pyodide}pyodide.asm.wasm`,
      `${pyodide}pyodide-lock.json`,
      `${pyodide}python_stdlib.zip`,
      archive,
    ];
    const files = await this.#downloads.get(urls, (loaded) =>
      onProgress({ loaded, total: Math.max(EXPECTED_BYTES, loaded + 1) }),
    );
    const total = files.reduce((sum, file) => sum + file.size, 0);
    onProgress({ loaded: total, total });
    try {
      return (this.#prepared = await prepared(files));
    } catch (error) {
      this.distrust();
      throw error;
    }
  }

  /** An archive that the engine starts without. @param {"pdfReader" | "teaching"} role */
  async extra(role) {
    const name = this.#config[role];
    const [archive] = await this.#downloads.get([name]);
    // A hotspot's login page arrives as well as any file does, and must not be kept in its place.
    if ((await archive.slice(0, 2).text()) === "PK") return { name, archive };
    this.#downloads.distrust();
    throw new Error(`${name} is no archive`);
  }

  /** Makes the next `load` download everything afresh. */
  distrust() {
    this.#prepared = undefined;
    this.#downloads.distrust();
  }
}

/** @param {Blob[]} files */
async function prepared([worker, stack, loader, runtime, wasm, lock, stdlib, archive]) {
  return {
    worker: urlOf(worker),
    stack: urlOf(stack),
    loader: urlOf(loader),
    runtime: urlOf(runtime),
    wasm: await WebAssembly.compile(await wasm.arrayBuffer()), // once, so a later worker inherits the optimised code
    lock: await lock.text(),
    stdlib: await stdlib.arrayBuffer(),
    archive: await archive.arrayBuffer(),
  };
}

/** @param {Blob} script */
function urlOf(script) {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}
