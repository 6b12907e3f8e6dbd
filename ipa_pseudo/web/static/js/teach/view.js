// The teachers' view.

import { h } from "../dom.js";

export function teachView() {
  return { title: "教員向け", element: h("h1", {}, "教員向け") };
}
