// Hand the reader a file.

import { h } from "./dom.js";

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function saveBytes(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
