// What the address asks for. A link that was pasted into a sentence often comes with the sentence's punctuation.

// Punctuation alone, or the rest of a sentence. `-2` or `・改` is neither: that would be another problem's name.
const STUCK_ON = /^(?:[\p{P}\p{S}\s]*$|[。、，．！？）」』】〕〉》＞)\]>\s])/u;
// The sections whose addresses go on with a problem's name.
const NAMING = ["problem", "fresh", "drill", "predict", "exam"];

/** @param {string} hash @returns {{ section: string, name: string }} */
export function route(hash) {
  const [, section = "", name = ""] = hash.match(/^#\/([a-z]*)(?:\/(.*))?/) ?? [];
  if (section === "teach") return { section, name: name.match(/^[\w/-]*/)?.[0] ?? "" };
  // Only a problem's name may itself have punctuation. The rest are `VERSION.DATA` in base64url, or a digest.
  return { section, name: NAMING.includes(section) ? decoded(name) : (name.match(/^(?:\d+\.)?[\w-]*/)?.[0] ?? "") };
}

/**
 * The one with the longest name that leaves only punctuation over.
 * @template {{ name: string }} Problem
 * @param {Problem[]} problems
 * @param {string} text
 */
export function problemNamed(problems, text) {
  const fitting = problems.filter(({ name }) => text.startsWith(name) && STUCK_ON.test(text.slice(name.length)));
  return fitting.sort((one, other) => other.name.length - one.name.length).at(0);
}

/** Each run of escapes by itself, so that a stray `%` spoils nothing else. @param {string} text */
function decoded(text) {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}
