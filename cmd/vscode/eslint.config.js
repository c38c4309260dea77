const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: ["dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { ignores: ["serve/**"], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  { files: ["serve/**/*.js"], languageOptions: { sourceType: "module", globals: globals.browser } },
];
