// The shapes that the teachers' views pass to each other. docs/page-protocol.md describes the engine's.

/**
 * @typedef {object} Quiz A teacher's quiz, as it is stored under `quiz/ID`.
 * @property {string} id
 * @property {string} title
 * @property {number} changed In milliseconds since 1970.
 * @property {QuizProblem[]} problems In the order 問1, 問2, …
 * @property {Handout[]} handouts The oldest first.
 *
 * @typedef {object} QuizProblem
 * @property {string} name Unique in its quiz, and fit for a file's name.
 * @property {string} title
 * @property {string} listing Empty, like the problem file, if there is a form.
 * @property {string} problem_file
 * @property {Record<string, string>} figures In base64, by the name that the statement uses.
 * @property {string[]} items What points are given for.
 * @property {Record<string, number>} points By item. One that is absent is worth 1.
 * @property {"sound" | "unsound" | "unchecked"} standing
 * @property {Form | null} form Null for a problem that is used as it came.
 *
 * @typedef {object} Handout What was printed or exported, which later edits do not change.
 * @property {number} at
 * @property {string} name Such as `印刷（A・B）`.
 * @property {number} versions
 * @property {string} record The file of `authoring.quiz`, in base64.
 *
 * @typedef {object} Form What a teacher says of a problem. `authoring/composing/form.py` describes each field.
 * @property {string} title
 * @property {string} statement
 * @property {boolean} adds_task
 * @property {string} explanation
 * @property {string} program
 * @property {string} ask
 * @property {string} index_base
 * @property {string} division
 * @property {string} given
 * @property {string} call
 * @property {string} line
 * @property {string} time
 * @property {string} show
 * @property {string} examples
 * @property {Range[]} ranges
 * @property {string} where
 * @property {string} code
 * @property {Choice[]} choices
 * @property {Record<string, string[]>} alternatives
 * @property {string} rest
 *
 * @typedef {Record<"name" | "kind" | "values" | "length" | "columns" | "order", string> & { distinct: boolean }} Range
 * @typedef {{ texts: Record<string, string>, slip: string }} Choice
 *
 * @typedef {object} Finding Something that stands between a problem and its class.
 * @property {boolean} is_fault Otherwise it is a remark.
 * @property {string} title
 * @property {string} text
 * @property {number | null} line
 * @property {string} field Where in the form to mend it.
 * @property {{ label: string, changes: Partial<Form> }[]} remedies
 */

export {};
