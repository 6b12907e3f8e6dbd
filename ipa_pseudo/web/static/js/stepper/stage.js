// The view of one step: the controls, the listing and the panels, redrawn together as the player moves.

import { h, show } from "../dom.js";
import { listingTabs } from "../tabs.js";
import { controlsView, keyHelp } from "./controls.js";
import { listingView } from "./listing.js";
import { outputPanel, picturePanel, stackPanel, variablesPanel } from "./panels.js";
import { Player } from "./player.js";
import { endingView, noteView, sentenceView } from "./story.js";
import { count } from "./values.js";
import { setbackView } from "./waiting.js";

const REMARK_MILLISECONDS = 4000;

export function stageView(recording, note, source) {
  const { run } = recording;
  const printed = [...run.output]; // the engine counts code points
  const sentence = h("p", { class: "st-sentence", "aria-live": "polite" });
  const remark = h("div", { class: "st-remark", role: "status" });
  const ending = h("div", { class: "st-ending" });
  const parting = h("div", { class: "st-note" });
  let drawn;

  const player = new Player(recording, {
    draw(moment) {
      drawn = moment;
      // While playing, a screen reader would never catch up.
      sentence.setAttribute("aria-live", player.playing ? "off" : "polite");
      show(sentence, sentenceView(moment, run, printed));
      show(ending, moment.step === recording.last && endingView(run));
      for (const part of [controls, listing, picture, variables, stack, output]) part.draw(moment);
      tabs.update();
      if (note) drawNote(moment);
    },
    say(text) {
      const words = text ? h("span", {}, text) : null;
      show(remark, words);
      if (words) setTimeout(() => words.remove(), REMARK_MILLISECONDS);
    },
    fail: (error) =>
      show(
        remark,
        setbackView(error, () => player.go(() => player.step)),
      ),
    wait: (isWaiting) => element.classList.toggle("st-waiting", isWaiting),
    played() {
      controls.played();
      picture.played();
    },
  });

  function drawNote({ step, now }) {
    // A line of the code that the problem supplies has a number too, but not one of the listing's.
    const isListed = now.row >= 0 || now.frames.slice(0, 2).some((frame) => frame.line === note.line);
    const isFromGiven = now.kind === "call" && now.frames[1]?.line === null;
    const line = isListed && !isFromGiven ? note.line : null;
    const isRecorded = !recording.isBeyond(note.step);
    const at = Math.min(note.step, recording.last);
    const back = () => {
      player.go(() => at);
      element.focus({ preventScroll: true });
    };
    listing.flag(step === at && isRecorded ? line : null);
    parting.classList.toggle("st-here", !isRecorded || step === at);
    if (!isRecorded) show(parting, `正解と分かれるのは、記録より先のステップ ${count(note.step)} です。`, note.summary);
    else if (step === at) show(parting, noteView({ ...note, line }));
    else
      show(parting, h("button", { type: "button", onclick: back }, `正解と分かれるところ（ステップ ${count(at)}）へ`));
  }

  const listing = listingView(run.lines);
  const tabs = listingTabs(listing.element, {
    ...source,
    row: () => drawn?.now.row,
    onListing: () => drawn && listing.draw(drawn),
  });
  const controls = controlsView(player, recording, listing);
  const picture = picturePanel(player, recording);
  const variables = variablesPanel(player, recording);
  const stack = stackPanel(run);
  const output = outputPanel(run, printed);
  const waiting = h(
    "p",
    { class: "st-wait" },
    "読み込んでいます…",
    h("button", { type: "button", onclick: () => player.halt() }, "止める"),
  );
  const element = h(
    "div",
    { class: "st-stage", tabindex: -1 },
    h("div", { class: "st-toolbar" }, controls.element, waiting, remark),
    h("div", { class: "st-source" }, tabs.element, sentence, parting, ending),
    h("div", { class: "st-state" }, picture.element, variables.element),
    h("div", { class: "st-context" }, output.element, stack.element),
    keyHelp(),
  );
  return { element, player, press: controls.press, destroy: tabs.destroy };
}
