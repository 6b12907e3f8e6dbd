// Drafts and progress, in localStorage. Each record has its own key and version, so tabs that work on different things
// never write over each other. What cannot be saved is kept in memory, and a "trouble" event says why.

const VERSION = 1;

export class Store extends EventTarget {
  // Sites in different folders of one host share a localStorage, and may use the same names for different problems.
  #prefix = `ipa-run:${new URL(".", location.href).pathname}:`;
  #unsaved = new Map();
  #persisting;

  get(name) {
    if (this.#unsaved.has(name)) return this.#unsaved.get(name);
    const record = this.#record(name);
    if (record?.version > VERSION) this.#report("newer");
    return record?.version === VERSION ? record.value : undefined;
  }

  set(name, value) {
    this.#unsaved.set(name, value);
    if (this.#record(name)?.version > VERSION) return this.#report("newer");
    try {
      localStorage.setItem(this.#prefix + name, JSON.stringify({ version: VERSION, value }));
      this.#unsaved.delete(name);
    } catch {
      this.#report("unavailable");
    }
  }

  /** Sets a record as another tab would, so that the views that show it follow. False if it could not be saved. */
  receive(name, value) {
    this.set(name, value);
    dispatchEvent(new StorageEvent("storage", { key: this.#prefix + name }));
    return !this.#unsaved.has(name);
  }

  /** Asks the browser, once a visit, not to erase the records when it runs short of space. */
  persist() {
    this.#persisting ??= navigator.storage?.persist();
  }

  delete(name) {
    this.#unsaved.delete(name);
    if (this.#record(name)?.version === VERSION) localStorage.removeItem(this.#prefix + name);
  }

  /** The records whose names begin with `folder`. */
  names(folder) {
    const names = new Set(this.#unsaved.keys());
    try {
      for (const key of Object.keys(localStorage)) if (key.startsWith(this.#prefix)) names.add(key.slice(this.#prefix.length));
    } catch {
      // Storage is blocked, which `set` reports.
    }
    return [...names].filter((name) => name.startsWith(folder));
  }

  /** Calls back with a record's name when another tab writes it. Returns the function that stops this. */
  watch(callback) {
    const listener = ({ key }) => {
      if (key?.startsWith(this.#prefix) && this.#record(key.slice(this.#prefix.length))?.version === VERSION) {
        callback(key.slice(this.#prefix.length));
      }
    };
    addEventListener("storage", listener);
    return () => removeEventListener("storage", listener);
  }

  #record(name) {
    try {
      return JSON.parse(localStorage.getItem(this.#prefix + name));
    } catch {
      return null;
    }
  }

  #report(trouble) {
    this.dispatchEvent(new CustomEvent("trouble", { detail: trouble }));
  }
}
