// Typing pseudocode: keys for the signs that a keyboard lacks, and an Enter that leaves the IME alone.

import { h } from "./dom.js";

const SIGNS = { "←": "代入", "×": "掛ける", "÷": "割る", "≦": "以下", "≧": "以上", "≠": "等しくない" };

/** The keys type into whichever text box inside `scope` last had the caret. */
export function signKeys(scope, { withNewline = false } = {}) {
  let last;
  scope.addEventListener("focusin", ({ target }) => {
    if (target.matches("textarea")) last = target;
  });
  const key = (text, face, name) =>
    keyButton(face, `${face}（${name}）`, () => insert(isAtHand(last) ? last : scope.querySelector("textarea"), text));
  return h(
    "div",
    { class: "keys", role: "group", "aria-label": "記号の入力" },
    Object.entries(SIGNS).map(([sign, name]) => key(sign, sign, name)),
    withNewline && key("\n", "改行", "Shift+Enter"),
  );
}

export function keyButton(face, name, onclick) {
  // Taking the focus would close a phone's keyboard.
  const onmousedown = (event) => event.preventDefault();
  return h("button", { type: "button", title: name, "aria-label": name, onclick, onmousedown }, face);
}

function isAtHand(box) {
  return box?.isConnected && !box.closest("details:not([open])");
}

export function insert(box, text) {
  box.focus();
  if (document.execCommand(text ? "insertText" : "delete", false, text)) return; // unlike setRangeText, this can be undone
  box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A keydown listener. Ctrl+Enter or ⌘+Enter submits from anywhere, and Enter alone from a choice or a one-line box. */
export function onSubmitKey(submit) {
  return (event) => {
    // Safari ends the composition before the keydown of the Enter that ended it, and only keyCode tells.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229 || event.shiftKey) return;
    if (!event.ctrlKey && !event.metaKey && !event.target.matches("[enterkeyhint=go], [type=radio]")) return;
    event.preventDefault();
    if (!event.repeat) submit();
  };
}

/** A text box for code, which a phone must not correct. */
export function codeBox(attributes) {
  return h("textarea", {
    spellcheck: "false",
    autocapitalize: "off",
    autocorrect: "off",
    autocomplete: "off",
    ...attributes,
  });
}

/** Assigning even the same text would move the caret and end a composition. */
export function setText(box, text) {
  if (box.value !== text) box.value = text;
}

// iOS lays its keyboard over the page without resizing it, which would hide the keys.
for (const change of ["resize", "scroll"]) {
  visualViewport.addEventListener(change, () => {
    const covered = visualViewport.scale > 1 ? 0 : innerHeight - visualViewport.height - visualViewport.offsetTop;
    document.documentElement.style.setProperty("--keyboard", `${Math.max(covered, 0)}px`);
  });
}
