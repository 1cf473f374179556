// Paths are relative to the top of the checkout, where scripts/test runs ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist/", "target/", "**/test-results/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["public/*.js"],
    ignores: ["public/service-worker.js", "public/worker_loader.js"],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
  },
  {
    // It must parse in the browsers that it turns away. Of 2020's syntax, they have only `import()`.
    files: ["public/boot.js"],
    languageOptions: { ecmaVersion: 2020, sourceType: "script" },
    rules: { "no-restricted-syntax": ["error", "ChainExpression", "LogicalExpression[operator='??']", "Literal[bigint]"] },
  },
  {
    files: ["public/worker_loader.js"],
    languageOptions: { sourceType: "script", globals: globals.worker },
  },
  {
    files: ["public/service-worker.js"],
    languageOptions: { sourceType: "script", globals: globals.serviceworker },
  },
  {
    // These run in Node and hand functions to the browser.
    ignores: ["public/**"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
