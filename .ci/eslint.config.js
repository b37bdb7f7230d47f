import js from "@eslint/js";
import html from "eslint-plugin-html";
import globals from "globals";

export default [
    { ignores: ["build*/"] },
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
    {
        files: ["assets/**", "examples/**", "tests/**"],
        languageOptions: { globals: { ...globals.browser, L: "readonly" } },
    },
    {
        files: ["examples/**/*.html"],
        plugins: { html },
        languageOptions: { globals: { ol: "readonly", Phaser: "readonly" } },
    },
    { files: [".ci/**", "bench/**", "tests/**"], languageOptions: { globals: globals.node } },
];
