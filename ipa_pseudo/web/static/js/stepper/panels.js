// The panels beside the listing. Each has an `element`, and `draw(moment)`.

import { h, show } from "../dom.js";
import { boardView } from "./board.js";
import { playButton } from "./controls.js";
import { canUnfold, outputView, stackView } from "./story.js";
import { isMidMove, towersView } from "./towers.js";
import { changesOf, count, pointersInto, variablesOf } from "./values.js";
import { variablesView } from "./variables.js";

// The statements that one move of a disk may take.
const MOVE_STEPS = 3;

const ABSENCES = {
  "not-yet": "図にする配列は、まだありません。",
  "too-large": "大きすぎるので、図にしません。図にできるのは、円盤なら 64 枚、盤面なら 20 × 20 までです。",
  "other-shape": "いまの値は、図にできる形ではありません。",
};

function panel(name, title, tools, ...content) {
  return h(
    "section",
    { class: `st-panel st-${name}` },
    h("div", { class: "st-head" }, h("h3", {}, title), tools),
    content,
  );
}

function changeButtons(player, subject, search) {
  const button = (label, direction) =>
    h(
      "button",
      { type: "button", "aria-label": `${subject}の${label}`, onclick: () => player.go(search(direction)) },
      label,
    );
  return [button("前の変化", -1), button("次の変化", 1)];
}

export function picturePanel(player, recording) {
  const drawn = ({ picture }) => JSON.stringify(picture?.boards ?? picture?.towers);
  const differs = ({ now, before }) => now.picture && drawn(now) !== drawn(before);
  const isMove = async (moment) => {
    if (!differs(moment)) return false;
    for (let ahead = 1; isMidMove(moment.now.picture) && ahead <= MOVE_STEPS; ahead += 1) {
      if (differs(await recording.moment(moment.step + ahead))) return false;
    }
    return true;
  };
  const search = (direction) => player.search(direction, isMove, "図の変化はありません。");
  const play = playButton(player, search(1), "図を再生");
  const [stage, caption] = [h("div"), h("p", { class: "st-caption" })];
  const element = panel("picture", "図", [changeButtons(player, "図", search), play.element], stage, caption);
  element.hidden = !recording.run.has_picture;
  let view;
  return {
    element,
    played: play.update,
    draw(moment) {
      const { picture } = moment.now;
      if (!picture) {
        show(stage);
        show(caption, ABSENCES[moment.now.no_picture ?? "not-yet"]);
        return;
      }
      view ??= picture.boards ? boardView() : towersView();
      if (!view.element.isConnected) show(stage, view.element);
      show(
        caption,
        view.draw(
          picture,
          moment.before.picture,
          pointersInto(picture.variable, moment, recording.run),
          recording.run.index_base,
        ),
        picture.is_past && `（${picture.variable} が最後に持っていた値）`,
      );
    },
  };
}

export function variablesPanel(player, { run, route }) {
  const watched = h("select", { "aria-label": "変化を探す変数" });
  const search = (direction) => {
    const name = watched.value;
    const isWanted = (moment, variable) => (name ? variable === name : route.stopsAt(moment.step));
    const matches = (moment) => changesOf(moment, run.index_base).some(({ variable }) => isWanted(moment, variable));
    return player.search(direction, matches, `${name ? `${name} ` : "変数"}の変化は見つかりません。`);
  };
  const content = h("div", { class: "st-values" });
  return {
    element: panel("variables", "変数", [watched, changeButtons(player, "変数", search)], content),
    draw(moment) {
      const chosen = watched.value;
      const names = [...new Set(["", ...variablesOf(moment).map(({ name }) => name), chosen])];
      // Left alone when it can be, so that an open list stays open while playing.
      if (names.join() !== [...watched.options].map(({ value }) => value).join() || !watched.length) {
        show(
          watched,
          names.map((name) => h("option", { value: name }, name || "どれでも")),
        );
        watched.value = chosen;
      }
      const scrolled = [...content.querySelectorAll(".st-scroll")].map((box) => box.scrollLeft);
      show(content, variablesView(moment, run));
      content.querySelectorAll(".st-scroll").forEach((box, index) => (box.scrollLeft = scrolled[index] ?? 0));
    },
  };
}

export function stackPanel({ outline }) {
  const [content, depth] = [h("div"), h("span", { class: "st-size" })];
  let [isOpen, shown] = [false, null];
  const onclick = () => {
    isOpen = !isOpen;
    draw(shown);
  };
  const unfold = h("button", { type: "button", onclick });
  function draw(moment) {
    shown = moment;
    unfold.hidden = !canUnfold(moment);
    show(unfold, isOpen ? "たたむ" : "広げる");
    show(depth, `深さ ${count(moment.now.depth)}`);
    show(content, stackView(moment, isOpen));
  }
  const element = panel("calls", ["呼出し", depth], unfold, content);
  element.hidden = !outline.depths.some(Boolean);
  return { element, draw };
}

export function outputPanel(run, printed) {
  const content = h("pre", { class: "st-scroll" });
  const element = panel("output", "出力", null, content);
  element.hidden = !run.output;
  return {
    element,
    draw(moment) {
      show(content, outputView(moment, run, printed));
      content.scrollTop = content.scrollHeight;
    },
  };
}
