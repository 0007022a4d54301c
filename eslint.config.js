import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["web/**"], languageOptions: { globals: { ...globals.browser, ...globals.worker } } },
  { files: ["tests/site/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
