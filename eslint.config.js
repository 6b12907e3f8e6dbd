import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const unchecked = readFileSync(new URL(".ci/unchecked-js.txt", import.meta.url), "utf8").trim().split("\n");

export default [
  { ignores: [...unchecked, ".venv/", "build/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["ipa_pseudo/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/*.gs"],
    languageOptions: {
      sourceType: "script",
      globals: { FormApp: "readonly", Logger: "readonly", Utilities: "readonly", QUIZ: "readonly" },
    },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^createQuiz$" }] },
  },
  { ignores: ["ipa_pseudo/**"], languageOptions: { globals: globals.node } },
];
