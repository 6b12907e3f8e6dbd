// Towers whose disks move.

import { show, svg } from "../dom.js";

const PITCH = 120;
const THICKNESS = 17;
const HEADROOM = 30;
const TALLEST = 300;
const LEGIBLE = 12;

/** A program copies a disk to its new tower before it takes it from the old one, so for a moment there are two. */
export function isMidMove(picture) {
  const disks = picture?.towers?.flat() ?? [];
  return new Set(disks).size < disks.length;
}

/** Where each disk is, and where its copies are. The disk itself is on the tower where it last stood alone. */
function placesOf({ towers, settled }) {
  const places = towers.flatMap((sizes, tower) => sizes.map((size, level) => ({ size, tower, level })));
  const home = (size) => {
    const candidates = places.filter((place) => place.size === size);
    return candidates.find(({ tower }) => settled[tower]?.includes(size)) ?? candidates[0];
  };
  const isDisk = (place) => place === home(place.size);
  return { disks: places.filter(isDisk), copies: places.filter((place) => !isDisk(place)) };
}

export function towersView() {
  const element = svg("svg", { class: "st-towers", role: "img" });

  /** Returns a caption. */
  function draw(picture, earlier, _pointers, base) {
    const { towers } = picture;
    const { disks, copies } = placesOf(picture);
    const olds = earlier ? placesOf(earlier).disks : [];
    const largest = Math.max(1, picture.disks, ...towers.flat(), ...towers.map((sizes) => sizes.length));
    const thickness = Math.min(THICKNESS, TALLEST / largest);
    const top = -(largest * thickness + HEADROOM);
    const centre = (tower) => (tower + 0.5) * PITCH;
    const translation = (tower, y) => `translate(${centre(tower)}px, ${y}px)`;
    const resting = ({ tower, level }) => translation(tower, -(level + 0.5) * thickness);
    const piece = (place, name) => {
      const width = 24 + ((PITCH - 34) * place.size) / largest;
      return svg(
        "g",
        { class: name, style: { transform: resting(place) } },
        svg("rect", { x: -width / 2, y: -thickness / 2, width, height: thickness - 1, rx: 7 }),
        thickness >= LEGIBLE && svg("text", {}, place.size),
      );
    };
    const pieces = disks.map((place) => piece(place, "st-disk"));
    show(
      element,
      svg("rect", { class: "st-wood", x: 2, y: 0, width: towers.length * PITCH - 4, height: 5, rx: 2 }),
      towers.map((_, tower) => [
        svg("rect", { class: "st-wood", x: centre(tower) - 2.5, y: top + 20, width: 5, height: -top - 18, rx: 2 }),
        svg("text", { class: "st-axis", x: centre(tower), y: 16 }, tower + base),
      ]),
      copies.map((place) => piece(place, "st-copies")),
      pieces,
    );
    disks.forEach((place, index) => {
      const old = olds.find(({ size }) => size === place.size);
      if (!old || old.tower === place.tower || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
      const path = [resting(old), translation(old.tower, top + 9), translation(place.tower, top + 9), resting(place)];
      pieces[index].animate({ transform: path }, { duration: 450, easing: "ease-in-out" });
    });
    element.style.setProperty("--rows", -top / 34);
    element.setAttribute("viewBox", `0 ${top} ${towers.length * PITCH} ${26 - top}`);
    element.setAttribute(
      "aria-label",
      towers
        .map((_, tower) => {
          const sizes = disks.filter((place) => place.tower === tower).map(({ size }) => size);
          return `塔 ${tower + base} は${sizes.length ? `下から ${sizes.join("、")}` : "空"}。`;
        })
        .join(""),
    );
    return copies.map(({ size, tower }) => `円盤 ${size} は、塔 ${tower + base} にも記録されています（点線）。`).slice(0, 2);
  }

  return { element, draw };
}
