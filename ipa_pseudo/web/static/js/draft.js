// What a learner has typed. It comes back from storage or from a link, so nothing about its shape is trusted.

const ANSWER_TEXTS = ["choice", "edits"];
const PROGRAM_TEXTS = ["listing", "problem_file", "code", "stdin"];

export const answerDraft = (value) => draftOf(value, ANSWER_TEXTS);
export const programDraft = (value) => draftOf(value, PROGRAM_TEXTS);

/** The answers to these blanks alone. A draft also keeps those to blanks that have since been edited away. */
export function fillsFor(draft, labels) {
  return Object.fromEntries(labels.map((label) => [label, draft.fills[label] ?? ""]));
}

/** An answer as the history shows it. Empty if nothing is answered. */
export function answerText({ choice = "", fills = {}, edits = "" }) {
  const filled = Object.entries(fills).filter(([, text]) => text.trim());
  return [choice, ...filled.sort().map(([label, text]) => `${label} = ${text}`), edits.trim()].filter(Boolean).join("\n");
}

/** The `input` of a request, for a typed call and standard input. */
export function typedInput(code, stdin) {
  return code.trim() || stdin ? { typed: code, stdin } : undefined;
}

function draftOf(value, fields) {
  const texts = fields.map((field) => [field, textOf(value?.[field])]);
  const fills = Object.entries(value?.fills ?? {}).map(([label, answer]) => [label, textOf(answer)]);
  return { ...Object.fromEntries(texts), fills: Object.fromEntries(fills) };
}

function textOf(value) {
  return typeof value === "string" ? value.replace(/\r\n?/g, "\n") : "";
}
