// Running a program to its end, and opening it in the stepper.

import { diagnosticView, failureView } from "./diagnostic.js";
import { h, show } from "./dom.js";
import { isOutOfSteps, stopView } from "./fate.js";
import { backStop } from "./back.js";
import { pictureView } from "./picture.js";

const LONGEST_RUN = 100_000_000;

/** Runs in a `Panel`. `onReply` hears of every reply, that of a longer run included. */
export async function run(panel, request, onReply) {
  const longer = request.max_steps ? null : () => run(panel, { ...request, max_steps: LONGEST_RUN }, onReply);
  const reply = await panel.ask({ op: "run", ...request }, "実行しています…", (outcome) =>
    outcomeView(outcome, longer, request.max_steps),
  );
  if (reply) onReply?.(reply);
}

function outcomeView({ output, is_output_cut, values, changes, picture, steps, warnings, error }, longer, limit) {
  const text = output && h("pre", { class: "output", tabindex: 0, role: "group", "aria-label": "出力" }, output);
  const hasHitLimit = isOutOfSteps({ error, steps }, limit);
  return [
    picture
      ? [pictureView(picture), h("details", {}, h("summary", {}, "出力を文字で見る"), text)]
      : text && [h("h3", {}, "出力"), text],
    is_output_cut && h("p", { class: "muted" }, "出力が長いので、先頭だけを表示しています。"),
    values.length > 0 && [h("h3", {}, "値"), h("pre", { class: "output" }, values.join("\n"))],
    changes.length > 0 && [
      h("h3", {}, "実行で変わった値"),
      h("pre", { class: "output", tabindex: 0 }, changes.map(({ text }) => text).join("\n")),
    ],
    stopView({ error, steps }, limit),
    hasHitLimit &&
      longer &&
      h("div", { class: "actions" }, h("button", { onclick: longer }, "上限を 1 億ステップに上げて実行")),
    warnings.map(diagnosticView),
    !error &&
      h(
        "p",
        { class: "muted" },
        output || values.length || changes.length ? "実行が終わりました。" : "実行が終わりました。出力も値もありません。",
      ),
  ].filter(Boolean);
}

/** The section that holds the stepper while it is open. */
export function stepperSection(engine) {
  const element = h("section", { class: "stack stepping", tabindex: -1, "aria-label": "ステップ実行", hidden: true });
  const back = backStop(close);
  let stepper;
  let opener;

  function clear() {
    stepper?.destroy();
    stepper = null;
    element.hidden = true;
    show(element);
  }

  function close() {
    clear();
    opener.focus();
  }

  async function open(request, divergence) {
    clear();
    opener = document.activeElement;
    back.enter();
    const container = h("div");
    const header = h("header", {}, h("h2", {}, "ステップ実行"), h("button", { onclick: back.leave }, "閉じる"));
    show(element, header, container);
    element.hidden = false;
    element.focus({ preventScroll: true });
    element.scrollIntoView();
    const loaded = await import("./stepper/stepper.js").catch(() => null);
    if (!element.contains(container)) return;
    if (!loaded)
      return show(container, failureView("ステップ実行を読み込めませんでした。通信の状態を確かめて、ページを読み込み直してください。"));
    const note = divergence?.summary ? divergence : undefined;
    stepper = loaded.mountStepper(container, { engine, request, step: divergence?.step, note });
  }

  function destroy() {
    back.forget();
    clear();
  }

  function outdate() {
    back.vacate();
    clear();
  }

  return { element, open, destroy, outdate };
}
