// The shapes that the modules of this folder pass to each other. docs/page-protocol.md describes the engine's.

/**
 * @typedef {object} App
 * @property {{ state: string, start(): void, ask(request: object, options?: { signal?: AbortSignal }): Promise<any> }} engine
 * @property {import("../store.js").Store} store
 *
 * @typedef {{ title: string, element: HTMLElement, destroy?: () => void }} View
 *
 * @typedef {"title" | "statement" | "listing" | "choices" | "answer" | "explanation"} PartName
 * @typedef {Record<PartName, string>} Parts
 *
 * @typedef {object} Paste A question's text, and all that the user has said about it.
 * @property {string} text
 * @property {Partial<Parts>} corrections
 * @property {string} call
 * @property {Record<string, string>} supplied By the id of a gap.
 *
 * @typedef {{ listing: string, problem_file: string, prose?: string }} Texts A problem's two files, and `markdown` if its prose is that.
 *
 * @typedef {object} Entry A problem as problems.json would list it.
 * @property {string} name
 * @property {string} title
 * @property {string} statement
 * @property {object[]} given
 * @property {object[]} listing
 * @property {string[]} blanks
 * @property {{ label: string, text: string }[]} choices
 * @property {[string, string][]} how_read
 *
 * @typedef {object} Gap Something that the question's text leaves out.
 * @property {string} id
 * @property {string} question
 * @property {string} example
 * @property {string | null} default
 * @property {boolean} is_multiline
 * @property {{ label: string, reply: string }[]} offers
 *
 * @typedef {object} Understood
 * @property {Listed[]} [questions] In place of the rest, if the text has several.
 * @property {Parts} [parts]
 * @property {Texts} [texts]
 * @property {Entry} [problem]
 * @property {string[]} [remarks]
 * @property {Gap[]} [filled]
 * @property {Gap | null} [gap]
 * @property {boolean} [wants_answer]
 * @property {object[]} errors
 *
 * @typedef {{ number: number | null, headline: string, text: string, is_program: boolean }} Listed One question of a paper.
 */

export {};
