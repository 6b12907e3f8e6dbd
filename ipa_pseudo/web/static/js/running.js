// Running a program to its end, and opening it in the stepper.

import { diagnosticView } from "./diagnostic.js";
import { h, show } from "./dom.js";
import { pictureView } from "./picture.js";
import { mountStepper } from "./stepper/stepper.js";

const USUAL_RUN = 5_000_000; // a run that stops sooner was seen to repeat itself, and more steps would not help
const LONGEST_RUN = 100_000_000;

/** Runs in a `Panel`. `onReply` hears of every reply, that of a longer run included. */
export async function run(panel, request, onReply) {
  const longer = request.max_steps ? null : () => run(panel, { ...request, max_steps: LONGEST_RUN }, onReply);
  const reply = await panel.ask({ op: "run", ...request }, "実行しています…", (outcome) =>
    outcomeView(outcome, longer),
  );
  if (reply) onReply?.(reply);
}

function outcomeView({ output, is_output_cut, values, changes, picture, steps, warnings, error }, longer) {
  const text = output && h("pre", { class: "output", tabindex: 0, role: "group", "aria-label": "出力" }, output);
  const hasHitLimit = error?.kind === "step-limit" && steps >= USUAL_RUN;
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
    error && diagnosticView(error),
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
  let stepper;
  let opener;

  function destroy() {
    stepper?.destroy();
    stepper = null;
    element.hidden = true;
    show(element);
  }

  function close() {
    destroy();
    opener.focus();
  }

  function open(request, divergence) {
    destroy();
    opener = document.activeElement;
    const container = h("div");
    show(element, h("header", {}, h("h2", {}, "ステップ実行"), h("button", { onclick: close }, "閉じる")), container);
    element.hidden = false;
    element.classList.remove("stale");
    element.focus({ preventScroll: true });
    element.scrollIntoView();
    stepper = mountStepper(container, { engine, request, step: divergence?.step, note: divergence?.summary ? divergence : undefined });
  }

  return { element, open, destroy, outdate: () => element.classList.add("stale") };
}
