// Files between the page and the teacher's computer. To the engine and in the store, they are base64.

import { saveBytes } from "../saving.js";

/** @param {string} base64 */
export const bytesOf = (base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));

/**
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {string} name
 * @param {string} base64
 */
export function saveFile(name, base64) {
  saveBytes(name, bytesOf(base64));
}

/**
 * Prints a page that the engine wrote, from a tab of its own. Call it in a click, or the tab is blocked.
 * That tab inherits this page's policy, which forbids styles in markup, so they are applied from here.
 * @param {string} base64
 */
export function printPage(base64) {
  const tab = /** @type {typeof window | null} */ (window.open());
  if (!tab) return alert("新しいタブを開けませんでした。ポップアップを許可するか、保存してから開いてください。");
  const sheet = new tab.CSSStyleSheet();
  let css = "";
  const html = new TextDecoder()
    .decode(bytesOf(base64))
    .replace(/<style>(.*?)<\/style>/gs, (_, rules) => ((css += rules), ""))
    .replace(/(<\w[^<>]*) style="/g, '$1 data-style="');
  tab.document.write(html);
  tab.document.close();
  sheet.replaceSync(css);
  tab.document.adoptedStyleSheets = [sheet];
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (tab.document.querySelectorAll("[data-style]")))
    element.style.cssText = element.dataset.style ?? "";
  Promise.allSettled([...tab.document.images].map((image) => image.decode())).then(() => tab.print());
}
