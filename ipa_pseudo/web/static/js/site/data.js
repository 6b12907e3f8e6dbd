// The files that hold one problem's data. Their names change with their content, so each is fetched once.

/** @type {Map<string, Promise<string>>} */
const texts = new Map();

/** Gives a new object each time. A failure is not remembered. @param {string} name */
export async function dataFile(name) {
  const text = texts.get(name) ?? fetch(name).then(textOf);
  texts.set(name, text);
  try {
    return JSON.parse(await text);
  } catch (error) {
    texts.delete(name);
    throw error;
  }
}

/** @param {Response} response */
function textOf(response) {
  if (!response.ok) throw new Error(`${response.status} ${response.url}`);
  return response.text();
}
