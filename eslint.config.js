import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

const unchecked = JSON.parse(readFileSync(new URL(".ci/unchecked-javascript.json", import.meta.url), "utf8"));

export default [
  { ignores: [".venv/", "build/", "dist/", ...unchecked] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022 }, // what the oldest browsers of docs/browser.md can read
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["firmware/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["*.js", ".ci/*.js"], languageOptions: { globals: globals.node } },
];
