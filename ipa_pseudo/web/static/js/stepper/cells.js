// The elements that a state holds of an array. Of a long one, those are the first few and the ones in use.

/** @typedef {{ items: unknown[], length: number, further?: [number, unknown][], heap_root?: number }} Cells */

/**
 * By offset from 0, in order.
 * @param {Cells} array
 */
export const cellsOf = ({ items, further = [] }) => new Map([...items.entries(), ...further]);

/**
 * What was where `item` is now. An element that the earlier state left out is not known to have changed.
 * @param {Cells | null | undefined} old
 * @param {number} offset
 * @param {unknown} item
 */
export function oldItem(old, offset, item) {
  if (!old?.items || offset >= old.length) return undefined;
  if (offset < old.items.length) return old.items[offset];
  const held = old.further?.find(([at]) => at === offset);
  return held ? held[1] : item;
}

/**
 * The offsets in order, with a null for each stretch of the array that they leave out.
 * @param {Iterable<number>} offsets
 * @param {number} length
 */
export function withGaps(offsets, length) {
  const sorted = [...new Set(offsets), length].sort((one, other) => one - other);
  return sorted.flatMap((offset, at) => (offset > (sorted[at - 1] ?? -1) + 1 ? [null, offset] : [offset])).slice(0, -1);
}
