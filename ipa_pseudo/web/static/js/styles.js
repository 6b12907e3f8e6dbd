// Style sheets that only some views need.

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** Resolves when `css/NAME.css` applies. A failure is not remembered. @param {string} name */
export function loadStyles(name) {
  const loading = sheets.get(name) ?? linked(name);
  sheets.set(name, loading);
  return loading;
}

/** @param {string} name */
function linked(name) {
  const href = new URL(`../css/${name}.css`, import.meta.url).href;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  return new Promise((resolve, reject) => {
    link.onload = resolve;
    link.onerror = () => {
      sheets.delete(name);
      link.remove();
      reject(new Error(`not loaded: ${href}`));
    };
    document.head.append(link);
  });
}
