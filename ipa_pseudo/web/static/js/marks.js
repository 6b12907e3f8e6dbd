// The colours and underlines of a text, one class for each code point, as the engine counts them.

/** @typedef {[start: number, end: number, name: string]} Stretch */

/**
 * @param {string} text
 * @param {Stretch[]} stretches Those that overlap add up.
 */
export function painted(text, stretches) {
  const marks = [...text].map(() => "");
  for (const [start, end, name] of stretches)
    for (let at = start; at < Math.min(end, marks.length); at++) marks[at] = `${marks[at]} ${name}`.trim();
  return marks;
}

/**
 * The marks of an edited text, until the engine has read it: what was not touched keeps its own.
 * @param {string[]} marks
 * @param {string} before
 * @param {string} after
 */
export function carried(marks, before, after) {
  const [old, now] = [[...before], [...after]];
  const shorter = Math.min(old.length, now.length);
  let start = 0;
  while (start < shorter && old[start] === now[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === now.at(-1 - end)) end++;
  return [...marks.slice(0, start), ...Array(now.length - start - end).fill(""), ...marks.slice(old.length - end)];
}

/**
 * The text in runs that share their marks.
 * @param {string} text
 * @param {string[]} marks
 */
export function runs(text, marks) {
  /** @type {{ text: string, mark: string }[]} */
  const found = [];
  [...text].forEach((character, at) => {
    const last = found.at(-1);
    if (last?.mark === marks[at]) last.text += character;
    else found.push({ text: character, mark: marks[at] });
  });
  return found;
}
