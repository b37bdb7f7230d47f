import js from "@eslint/js";
import globals from "globals";

export default [
    { ignores: ["build*/"] },
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    {
        files: ["assets/**", "examples/**", "tests/**"],
        languageOptions: { globals: { ...globals.browser, L: "readonly" } },
    },
    { files: [".ci/**", "bench/**", "tests/**"], languageOptions: { globals: globals.node } },
];
