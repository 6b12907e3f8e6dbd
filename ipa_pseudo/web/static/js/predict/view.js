import { h } from "../dom.js";

/**
 * @param {import("../own/types.js").App} app
 * @param {string} rest What follows `#/predict/` in the address, decoded.
 * @returns {import("../own/types.js").View}
 */
export function predictView(app, rest) {
  return { title: "トレース表を埋める", element: h("p", {}, app.engine.state, rest) };
}
