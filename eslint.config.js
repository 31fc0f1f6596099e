import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

export default defineConfig([
  { ignores: ["build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" } },
  {
    files: ["*.js", "bench/**", "examples/**", "tests/**"],
    languageOptions: { globals: globals.node },
  },
  // These run in a page, or hand functions to one.
  {
    files: ["bench/**", "cli/**", "examples/**", "runtime/**", "tests/web/**"],
    languageOptions: { globals: globals.browser },
  },
  { files: ["runtime/**"], languageOptions: { sourceType: "script" } },
  // The browsers of TVs are as old as Chromium 53.
  { files: ["runtime/drivers/web/page/**"], languageOptions: { ecmaVersion: 2016 } },
  { files: ["runtime/output/**"], languageOptions: { sourceType: "module" } },
]);
