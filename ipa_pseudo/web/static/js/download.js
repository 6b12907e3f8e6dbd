// Downloads files and keeps them, so that whatever has arrived once needs no network again.

/** A slow line may take as long as it likes. Only this long without a single byte is a failure. */
export const STALL_MILLISECONDS = 30_000;

export class Downloads {
  /** @type {Map<string, Blob>} */
  #kept = new Map();
  /** @type {RequestCache} */
  #cache = "default";

  /**
   * Rejects if a file fails or the line stalls. The next call then fetches only what is missing.
   * @param {string[]} urls
   * @param {(loaded: number) => void} [onProgress] is told the bytes so far
   * @returns {Promise<Blob[]>}
   */
  async get(urls, onProgress) {
    const line = new AbortController();
    let loaded = urls.reduce((sum, url) => sum + (this.#kept.get(url)?.size ?? 0), 0);
    /** @type {number | undefined} */
    let watchdog;
    const arrived = (/** @type {number} */ bytes) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => line.abort(), STALL_MILLISECONDS);
      loaded += bytes;
      if (!line.signal.aborted) onProgress?.(loaded);
    };
    arrived(0);
    try {
      return await Promise.all(urls.map((url) => this.#kept.get(url) ?? this.#fetch(url, line.signal, arrived)));
    } finally {
      clearTimeout(watchdog);
      line.abort();
    }
  }

  /** For files that arrived but were no good, such as a hotspot's login page. A cache may hold the same. */
  distrust() {
    this.#kept.clear();
    this.#cache = "reload";
  }

  /**
   * @param {string} url
   * @param {AbortSignal} signal
   * @param {(bytes: number) => void} arrived
   */
  async #fetch(url, signal, arrived) {
    const response = await fetch(url, { signal, cache: this.#cache });
    if (!response.ok || !response.body) throw new Error(`${response.status} ${url}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      chunks.push(part.value);
      arrived(part.value.length);
    }
    const file = new Blob(chunks);
    this.#kept.set(url, file);
    return file;
  }
}
