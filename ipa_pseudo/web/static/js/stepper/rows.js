// The engine's lines as the rows of the printed listing.

/** @typedef {{ row: number, number: number, parts: { text: string, blank: string | null }[] }} Line */

/**
 * An answer of several lines stays in the one row of its blank, and an empty row leaves a gap.
 * @param {Line[]} lines
 */
export function printedRows(lines) {
  /** @type {(Line & { isAfterGap: boolean })[]} */
  const rows = [];
  for (const line of lines) {
    const last = rows.at(-1);
    if (last?.row === line.row) last.parts = [...last.parts, { text: "\n", blank: null }, ...line.parts];
    else rows.push({ ...line, isAfterGap: last !== undefined && line.row > last.row + 1 });
  }
  return rows;
}
