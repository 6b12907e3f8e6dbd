// Whether the site has been published again since this page was. A "change" event tells of each answer from the host.

const PATIENCE_MILLISECONDS = 1500; // a verdict waits this long for the host, and then goes by what is known

export class Release extends EventTarget {
  /** @type {{ release: string, keys: Record<string, string> } | undefined} */
  #latest;

  /** @param {string} id */
  constructor(id) {
    super();
    this.id = id;
  }

  get isOld() {
    return this.#latest !== undefined && this.#latest.release !== this.id;
  }

  /** True also of a problem that was taken down. @param {{ name: string, key_version: string }} problem */
  hasOldKey({ name, key_version }) {
    return this.#latest !== undefined && this.#latest.keys[name] !== key_version;
  }

  /** Never rejects: a host that cannot be reached has no news. */
  async refresh() {
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS));
    await Promise.race([this.#ask().catch(() => {}), late]);
  }

  async #ask() {
    // The query gets past the host's own cache, which `no-store` does not.
    const latest = await (await fetch(`latest.json?${Date.now()}`, { cache: "no-store" })).json();
    if (!latest?.keys) return;
    this.#latest = latest;
    this.dispatchEvent(new Event("change"));
  }
}

/** Reloads under a new query, which no cache has an old page for. */
export function reopen() {
  location.search = `?v=${Date.now()}`;
}
