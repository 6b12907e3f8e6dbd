// The place where one kind of reply appears. It shows the wait, lets the reader stop it, and drops a reply that is late.

import { borrowedView } from "./borrowed.js";
import { diagnosticView, failureView } from "./diagnostic.js";
import { h, show } from "./dom.js";
import { EngineError } from "./engine.js";

export class Panel {
  element = h("div", { class: "reply stack", tabindex: -1, "aria-live": "polite" });
  #engine;
  #asking;

  constructor(engine) {
    this.#engine = engine;
  }

  /** Shows `render(reply)`, or the reply's errors. Resolves to the reply, or to nothing if none came. */
  async ask(request, doing, render) {
    const reply = await this.wait(doing, (signal) => this.#engine.ask(request, { signal }));
    if (reply) this.show(reply.errors.length ? reply.errors.map(diagnosticView) : [borrowedView(reply), render(reply)]);
    return reply;
  }

  /** Resolves to what `work(signal)` does, or to nothing if it was stopped or the engine could not be reached. */
  async wait(doing, work) {
    const stop = h("button", { onclick: () => this.say("停止しました。") }, "停止");
    const words =
      this.#engine.state === "ready" ? doing : "実行エンジンを読み込んでいます。初回は少し時間がかかります…";
    this.show(h("p", { class: "waiting" }, h("span", { class: "spinner" }), words, stop));
    const { signal } = (this.#asking = new AbortController());
    try {
      const result = await work(signal);
      if (signal.aborted) return;
      this.#asking = null;
      this.show();
      return result;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof EngineError)) throw error;
      this.show(failureView(error.message));
    }
  }

  say(text) {
    this.show(h("p", { class: "said" }, text));
  }

  show(...children) {
    this.cancel();
    const hadFocus = this.element.contains(document.activeElement);
    show(this.element, children);
    if (hadFocus) this.element.focus({ preventScroll: true });
    if (children.length) this.element.scrollIntoView({ block: "nearest" });
  }

  /** What is shown, or awaited, belongs to text that has since been edited. */
  outdate() {
    this.show();
  }

  cancel() {
    this.#asking?.abort();
    this.#asking = null;
  }
}
