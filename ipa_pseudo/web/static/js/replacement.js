// Tells a text that was pasted over, or cleared, from one that was edited.

/**
 * Whatever was answered about `before` says nothing about its replacement.
 * @param {string} before
 * @param {string} after
 */
export function isReplacement(before, after) {
  if (!before.trim()) return false;
  if (!after.trim()) return true;
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let end = 0;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return start + end < shorter / 2;
}
