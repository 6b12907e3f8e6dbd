import { h } from "../dom.js";

/**
 * @param {import("../own/types.js").App} app
 * @param {string} rest What follows `#/exam/` in the address, decoded.
 * @returns {import("../own/types.js").View}
 */
export function examView(app, rest) {
  return { title: "模擬試験", element: h("p", {}, app.engine.state, rest) };
}
