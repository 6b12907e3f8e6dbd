// The shapes that the marking view passes around. web/teaching/marking_replies.py makes the engine's.

/**
 * @typedef {{ name: string, data: string }} Upload A file, in base64.
 * @typedef {{ code: string, kind: string, title: string, cause: string, hint: string }} Message
 *
 * @typedef {{ item: string, answer: string, given: string, version: string, basis: string }} Ruling
 * @typedef {{ item: string, kind: string, answer: string, version: string, basis?: string }} Correction
 *
 * @typedef {object} Decisions All that the browser keeps of a marking. It names no student.
 * @property {Ruling[]} rulings
 * @property {string[]} policies
 * @property {Correction[]} corrections
 *
 * @typedef {(edit: (decisions: Decisions) => Decisions) => void} Decide
 *
 * @typedef {{ worksheet: string, columns: Record<string, string> }} Reading What the teacher said of the sheet.
 *
 * @typedef {object} Columns
 * @property {string[]} worksheets
 * @property {string} worksheet
 * @property {{ name: string, text: string }[]} headings
 * @property {{ key: string, title: string, column: string }[]} targets With the name of the column that each was read from.
 *
 * @typedef {object} Answer Everybody who gave one answer to one item.
 * @property {string} text
 * @property {string} sign
 * @property {boolean} is_held Even if it has been ruled on since.
 * @property {string} reason
 * @property {string} note
 * @property {string} repair
 * @property {string} repair_sign
 * @property {string[]} students
 * @property {Ruling} ruling
 *
 * @typedef {object} Item
 * @property {string} key
 * @property {string} title
 * @property {string} problem
 * @property {number} points
 * @property {string} right_answer Empty unless it is one blank's, and the same in every version.
 * @property {number} rate
 * @property {number} right
 * @property {Record<string, string[][]>} choices By version, each label, and that label with its text.
 * @property {string[]} versions Empty if it is the same in them all.
 * @property {{ text: string, version: string, count: number }[]} commonest_wrong
 * @property {Answer[]} answers
 *
 * @typedef {object} Paper
 * @property {number} row
 * @property {string} student
 * @property {string} version
 * @property {number | null} score Null if a later row counts instead.
 * @property {string} standing
 * @property {{ answer: string, sign: string }[]} items
 *
 * @typedef {{ cause: string, moves: { student: string, before: number, after: number }[] }} Change
 *
 * @typedef {object} Marks
 * @property {number} count
 * @property {number} average
 * @property {number} full_score
 * @property {string[]} versions
 * @property {Item[]} items
 * @property {Paper[]} papers
 * @property {string[] | null} absent Null without a roster.
 * @property {string[]} blank Who has a row without any answer.
 * @property {Change[]} changes
 * @property {Ruling[]} unused
 * @property {Message[]} warnings
 * @property {string[]} cautions
 * @property {Record<string, string>} policies The words for each.
 * @property {Record<string, string>} corrections The words for each kind.
 */

export {};
