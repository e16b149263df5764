import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  {
    files: ["src/web/*.js"],
    languageOptions: { globals: { gl: false, init_webgl: false, importObject: false, wasm_memory: false, wasm_exports: false } },
  },
  { ignores: ["src/web/*.js"], languageOptions: { globals: globals.node } },
];
