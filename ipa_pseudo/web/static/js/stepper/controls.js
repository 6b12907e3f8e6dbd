// The buttons, the slider and the keys.

import { h, show, svg } from "../dom.js";
import { count } from "./values.js";

const ICONS = {
  first: "M3 3h2v10H3zM13 3v10L6 8z",
  last: "M11 3h2v10h-2zM3 3v10l7-5z",
  back: "M9.6 2.5 11 3.9 6.9 8l4.1 4.1-1.4 1.4L4.1 8z",
  next: "M6.4 2.5 5 3.9 9.1 8 5 12.1l1.4 1.4L11.9 8z",
  play: "M4 2.5v11L13 8z",
  pause: "M3.5 3h3v10h-3zM9.5 3h3v10h-3z",
};
const SPEEDS = [
  ["ゆっくり", 1200],
  ["ふつう", 600],
  ["速い", 200],
  ["最速", 30],
];
const KEY_HELP = [
  ["← →", "1 ステップ戻る・進む"],
  ["Shift + ← →", "前の印・次の印へ"],
  ["Home End", "最初・最後へ"],
  ["Space", "再生・一時停止"],
  ["O", "呼出しを飛ばす"],
  ["U", "呼出しから出る"],
  ["M", "いまの行に印を付ける・外す"],
];
// Slow enough that a drag does not ask for every window that it passes.
const DRAG_MILLISECONDS = 40;

export const icon = (name) =>
  svg("svg", { class: "st-icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** A button that plays `move` over and over. Call `update` when the player starts or stops. */
export function playButton(player, move, label) {
  const element = h("button", { type: "button", class: "st-play", onclick: () => player.toggle(move) });
  let shown;
  const update = () => {
    const isPlaying = player.playing === move;
    if (isPlaying !== shown) show(element, icon(isPlaying ? "pause" : "play"), isPlaying ? "一時停止" : label);
    shown = isPlaying;
  };
  update();
  return { element, update };
}

export function controlsView(player, recording, listing) {
  const { route } = recording;
  const toMark = (direction) => () => {
    if (!listing.marks.size) return { step: player.step, remark: "行番号を押すと、その行に印が付きます。" };
    return route.onRows(player.step, direction, listing.marks);
  };
  const moves = {
    first: () => route.first,
    back: () => route.back(player.step),
    next: () => route.next(player.step),
    last: () => recording.last,
    markBefore: toMark(-1),
    markAfter: toMark(1),
    over: () => route.over(player.step),
    out: () => route.out(player.step),
  };
  const buttons = {};
  const button = (name, attributes, ...label) =>
    (buttons[name] = h("button", { type: "button", onclick: () => player.go(moves[name]), ...attributes }, label));

  let drag;
  const oninput = () => {
    const step = slider.valueAsNumber;
    player.pause();
    clearTimeout(drag);
    drag = setTimeout(() => player.go(() => step), DRAG_MILLISECONDS);
  };
  const slider = h("input", { type: "range", min: 1, max: recording.last, "aria-label": "ステップ", oninput });
  const position = h("span", { class: "st-position" });
  const play = playButton(player, moves.next, "再生");
  const speed = h(
    "select",
    { "aria-label": "再生の速さ", onchange: () => (player.milliseconds = Number(speed.value)) },
    SPEEDS.map(([label, value]) => h("option", { value, selected: value === player.milliseconds }, label)),
  );
  const supplied = h("input", {
    type: "checkbox",
    onchange() {
      route.entersSupplied = supplied.checked;
      player.halt();
    },
  });
  const element = h(
    "div",
    { class: "st-controls", role: "group", "aria-label": "実行の操作" },
    h(
      "div",
      { class: "st-transport" },
      button("first", { "aria-label": "最初へ", title: "最初へ (Home)" }, icon("first")),
      button("back", { title: "1 ステップ戻る (←)" }, icon("back"), "戻る"),
      button("next", { class: "primary", title: "1 ステップ進む (→)" }, "進む", icon("next")),
      button("last", { "aria-label": "最後へ", title: "最後へ (End)" }, icon("last")),
      play.element,
    ),
    h("div", { class: "st-timeline" }, slider, position, speed),
    h(
      "div",
      { class: "st-jumps" },
      button("markBefore", { title: "印を付けた行まで戻る (Shift + ←)" }, "前の印"),
      button("markAfter", { title: "印を付けた行まで進む (Shift + →)" }, "次の印"),
      button("over", { title: "呼び出した先には入らずに進む (O)" }, "呼出しを飛ばす"),
      button("out", { title: "いまの呼出しが終わるまで進む (U)" }, "呼出しから出る"),
    ),
    route.hasSupplied && h("label", { class: "st-supplied" }, supplied, "問題が用意した部分にも入る"),
  );

  const go = (name) => () => player.go(moves[name]);
  const keys = new Map(
    Object.entries({
      arrowleft: go("back"),
      arrowright: go("next"),
      "shift+arrowleft": go("markBefore"),
      "shift+arrowright": go("markAfter"),
      home: go("first"),
      end: go("last"),
      " ": () => player.toggle(moves.next),
      o: go("over"),
      u: go("out"),
      m: listing.markCurrent,
    }),
  );

  return {
    element,
    played: play.update,
    press(event) {
      const action = keys.get((event.shiftKey ? "shift+" : "") + event.key?.toLowerCase());
      if (!action || belongsToTarget(event, slider)) return;
      event.preventDefault();
      action();
    },
    draw({ step }) {
      slider.value = step;
      position.textContent = `${count(step)} / ${count(recording.last)}`;
      position.style.setProperty("min-width", `${2 * count(recording.last).length + 2}ch`);
      // Not `disabled`, which would take the focus from a reader who has just pressed it.
      for (const [name, button] of Object.entries(buttons)) {
        button.setAttribute(
          "aria-disabled",
          ["first", "back", "markBefore"].includes(name) ? step <= route.first : step === recording.last,
        );
      }
    },
  };
}

function belongsToTarget({ target, key, ctrlKey, metaKey, altKey, isComposing, defaultPrevented }, slider) {
  if (ctrlKey || metaKey || altKey || isComposing || defaultPrevented) return true;
  if (target.type === "checkbox") return key === " ";
  if (target !== slider && (target.isContentEditable || target.matches("input, textarea, select"))) return true;
  if (key === " ") return target.matches("button, summary, a");
  return target.matches(".st-scroll") && target.scrollWidth > target.clientWidth;
}

export function keyHelp() {
  const entries = KEY_HELP.map(([keys, meaning]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, meaning)]);
  return h("details", { class: "st-keys" }, h("summary", {}, "キーボードで操作する"), h("dl", {}, entries));
}
