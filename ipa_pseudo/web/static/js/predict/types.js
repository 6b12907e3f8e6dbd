// The shapes that the modules of this folder pass to each other. docs/predicting.md describes the engine's.

/**
 * @typedef {import("../history/spoilers.js").Source & { statement?: string, details?: string, texts?: object, home?: string }} Source
 *
 * @typedef {object} Row
 * @property {number} step
 * @property {number} line
 * @property {string | null} call The words of a call or a return.
 * @property {boolean | null} truth
 * @property {Record<string, string>} values
 * @property {string[]} changed
 * @property {string} output
 *
 * @typedef {object} Prediction
 * @property {number} step
 * @property {"line" | "value"} kind
 * @property {number} row
 * @property {string} clause
 * @property {Record<string, string>} variables
 * @property {string} prompt
 * @property {{ text: string, slip: string }[]} offers
 * @property {number} right
 * @property {string} reason
 *
 * @typedef {object} Exercise
 * @property {string} input
 * @property {{ row: number, number: number, parts: { text: string }[] }[]} lines
 * @property {Row[]} rows
 * @property {Prediction[]} predictions
 * @property {string[]} ending
 * @property {object | null} error
 * @property {boolean} tells_answer
 */

export {};
