// A board. Where its numbers are a knight's moves, the knight stands on the last, with its path behind it.

import { show, svg } from "../dom.js";

const SIDE = 40;
const EDGE = 30;
const KNIGHT = "M-10 14H11V11H9C10 2 10-9 0-12L-1-16-4-12-7-9-12 0-9 3-6 1-1-1C-2 4-7 5-8 11H-10Z";

export function boardView() {
  const [squares, numbers] = [svg("g"), svg("g")];
  // It outlives each drawing, so that it can be seen to move.
  const knight = svg(
    "g",
    { class: "st-knight" },
    svg("path", { d: KNIGHT }),
    svg("circle", { cx: -4, cy: -6.5, r: 1.2 }),
  );
  const element = svg("svg", { class: "st-board", role: "img" }, squares, knight, numbers);
  const centre = ({ x, y }) => [EDGE + (x + 0.5) * SIDE, EDGE + (y + 0.5) * SIDE];

  /** Returns a caption. `pointers` are the variables that index the rows, and the columns. */
  function draw({ boards: [rows] }, earlier, pointers, base) {
    const cells = cellsOf(rows);
    const olds = earlier?.boards[0] ?? rows;
    const [tour, oldTour] = [tourOf(cells), tourOf(cellsOf(olds))];
    const last = tour.at(-1);
    const columns = Math.max(...rows.map((row) => row.length));
    const [width, height] = [columns, rows.length].map((length) => EDGE + length * SIDE + 4);
    const isAimedAt = (dimension, position) => pointers[dimension].some(({ index }) => index === position + base);
    const heading = (dimension, position) => {
      const names = pointers[dimension].filter(({ index }) => index === position + base).map(({ name }) => name);
      const along = EDGE + (position + 0.5) * SIDE;
      const at = (distance) => (dimension ? { x: along, y: distance } : { x: distance, y: along });
      return [
        svg("text", { class: "st-axis", ...at(EDGE - 8) }, position + base),
        names.length > 0 && svg("text", { class: "st-label", ...at(8) }, names.join(",")),
      ];
    };
    const square = ({ x, y }, classes, inset = 0) =>
      svg("rect", {
        class: classes,
        x: EDGE + x * SIDE + inset,
        y: EDGE + y * SIDE + inset,
        width: SIDE - 2 * inset,
        height: SIDE - 2 * inset,
      });
    const changed = cells.filter(({ x, y, text }) => text !== (olds[y]?.[x] ?? text));
    show(
      squares,
      rows.map((_, y) => heading(0, y)),
      Array.from({ length: columns }, (_, x) => heading(1, x)),
      cells.map((cell) => square(cell, (cell.x + cell.y) % 2 ? "st-dark" : "st-light")),
      changed.map((cell) => square(cell, "st-new", 1.5)),
      cells
        .filter((cell) => cell !== last && isAimedAt(0, cell.y) && isAimedAt(1, cell.x))
        .map((cell) => square(cell, "st-aim", 4)),
      svg("polyline", { class: "st-path", points: tour.map(centre).join(" ") }),
    );
    show(
      numbers,
      cells.map((cell) => {
        const [x, y] = centre(cell);
        if (cell === last) return svg("text", { class: "st-corner", x: x + 13, y: y - 13 }, cell.text);
        return svg("text", { class: Number(cell.text) <= 0 ? "st-vacant" : "st-visited", x, y }, cell.text);
      }),
    );
    knight.classList.toggle("st-absent", !last);
    knight.style.setProperty("transform", `translate(${centre(last ?? { x: 0, y: 0 }).map((length) => `${length}px`)})`);
    element.style.setProperty("--rows", rows.length);
    element.setAttribute("viewBox", `0 0 ${width} ${height}`);
    element.setAttribute(
      "aria-label",
      `盤面。${rows.map((row, y) => `${y + base} 行目は ${row.join("、")}`).join("。")}`,
    );
    if (!last) return "";
    if (tour.length === oldTour.length - 1) return `${oldTour.at(-1).text} 手目を取り消して、戻りました`;
    return tour.length === oldTour.length + 1 ? `${last.text} 手目に進みました` : `いま ${last.text} 手目`;
  }

  return { element, draw };
}

const cellsOf = (rows) => rows.flatMap((row, y) => row.map((text, x) => ({ x, y, text })));

/**
 * The knight's path to the highest number, or nothing unless each number is a knight's move from the one before.
 * Walls may be written as 1, and then the path is known only from 2.
 */
function tourOf(cells) {
  const visited = cells.filter(({ text }) => Number(text) > 0).sort((one, other) => one.text - other.text);
  const first = visited[1]?.text === "1" ? 2 : 1;
  const tour = visited.filter(({ text }) => Number(text) >= first);
  const follows = (cell, index) =>
    index === 0 || Math.abs((cell.x - tour[index - 1].x) * (cell.y - tour[index - 1].y)) === 2;
  return tour.every((cell, index) => Number(cell.text) === index + first && follows(cell, index)) ? tour : [];
}
