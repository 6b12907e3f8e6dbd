// The boards and towers that a problem's program prints.

import { h } from "./dom.js";

const MAX_BOARDS = 24;

export function pictureView({ boards, towers }) {
  if (towers) return h("div", { class: "drawing" }, towersView(towers));
  const rest = boards.length - MAX_BOARDS;
  return h(
    "div",
    { class: "drawing" },
    boards
      .slice(0, MAX_BOARDS)
      .map((board, at) => boardView(board, boards.length > 1 && `${at + 1} / ${boards.length}`)),
    rest > 0 && h("p", { class: "muted" }, `ほかに ${rest} 面あります。`),
  );
}

function boardView(rows, caption) {
  const row = (cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    );
  return h("table", {}, caption && h("caption", { class: "muted" }, caption), h("tbody", {}, rows.map(row)));
}

function towersView(towers) {
  const largest = Math.max(1, ...towers.flat());
  const disk = (size) => h("li", { style: { width: `${25 + (70 * size) / largest}%` } }, size);
  const label = (at) => `${at + 1} 本目の円盤（下から）`;
  return towers.map((disks, at) => h("ol", { "aria-label": label(at) }, disks.map(disk)));
}
