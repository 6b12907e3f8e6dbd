// Towers whose disks move.

import { show, svg } from "../dom.js";

const PITCH = 120;
const THICKNESS = 17;
const HEADROOM = 30;

/** A program copies a disk to its new tower before it takes it from the old one, so for a moment there are two. */
export function isMidMove(picture) {
  const disks = picture?.towers?.flat() ?? [];
  return new Set(disks).size < disks.length;
}

export function towersView() {
  const [stand, copies, pieces] = [svg("g"), svg("g", { class: "st-copies" }), svg("g")];
  const element = svg("svg", { class: "st-towers", role: "img" }, stand, copies, pieces);
  const disks = new Map();
  let largest = 1;

  /** Returns a caption. */
  function draw(picture, _earlier, _pointers, base) {
    const { towers } = picture;
    const places = towers.flatMap((sizes, tower) => sizes.map((size, level) => ({ size, tower, level })));
    largest = Math.max(largest, ...towers.flat(), ...towers.map((sizes) => sizes.length));
    const top = -(largest * THICKNESS + HEADROOM);
    const centre = (tower) => (tower + 0.5) * PITCH;
    const translation = (tower, y) => `translate(${centre(tower)}px, ${y}px)`;
    const resting = ({ tower, level }) => translation(tower, -(level + 0.5) * THICKNESS);
    const shape = (size) => {
      const width = 24 + ((PITCH - 34) * size) / largest;
      return [
        svg("rect", { x: -width / 2, y: -THICKNESS / 2, width, height: THICKNESS - 1, rx: 7 }),
        svg("text", {}, size),
      ];
    };

    const drawn = new Set();
    for (const size of new Set([...disks.keys(), ...towers.flat()])) {
      const disk = disks.get(size) ?? { element: pieces.appendChild(svg("g", { class: "st-disk" })) };
      const candidates = places.filter((place) => place.size === size);
      const place = candidates.find(({ tower }) => tower === disk.place?.tower) ?? candidates[0];
      show(disk.element, place && shape(size));
      if (place) disk.element.style.setProperty("transform", resting(place));
      if (
        place &&
        disk.place &&
        place.tower !== disk.place.tower &&
        !matchMedia("(prefers-reduced-motion: reduce)").matches
      ) {
        const path = [
          resting(disk.place),
          translation(disk.place.tower, top + 9),
          translation(place.tower, top + 9),
          resting(place),
        ];
        disk.element.animate({ transform: path }, { duration: 450, easing: "ease-in-out" });
      }
      disks.set(size, { ...disk, place });
      drawn.add(place);
    }
    show(
      copies,
      places
        .filter((place) => !drawn.has(place))
        .map((place) => svg("g", { style: { transform: resting(place) } }, shape(place.size))),
    );
    show(
      stand,
      svg("rect", { class: "st-wood", x: 2, y: 0, width: towers.length * PITCH - 4, height: 5, rx: 2 }),
      towers.map((_, tower) => [
        svg("rect", { class: "st-wood", x: centre(tower) - 2.5, y: top + 20, width: 5, height: -top - 18, rx: 2 }),
        svg("text", { class: "st-axis", x: centre(tower), y: 16 }, tower + base),
      ]),
    );
    element.setAttribute("viewBox", `0 ${top} ${towers.length * PITCH} ${26 - top}`);
    element.setAttribute(
      "aria-label",
      towers
        .map((sizes, tower) => `塔 ${tower + base} は${sizes.length ? `下から ${sizes.join("、")}` : "空"}。`)
        .join(""),
    );
    return isMidMove(picture) ? "同じ円盤が 2 か所に記録されています（点線）" : "";
  }

  return { element, draw };
}
