import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const forbid = (regex, message) => ({
  "no-restricted-imports": ["error", { patterns: [{ regex, message }] }],
});

export default defineConfig(
  globalIgnores(["target", "ui/dist", "src-tauri/gen", "ui/src/ipc/generated.ts"]),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ["**/*.svelte", "**/*.svelte.ts"],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  {
    files: ["ui/src/**"],
    ignores: ["**/*.test.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    files: ["ui/src/features/*/*"],
    rules: forbid(
      "^\\.\\./(?!\\.\\./(ipc|kit|model)\\b)|^@tauri-apps",
      "A feature uses only ipc, kit and model.",
    ),
  },
  {
    files: ["ui/src/kit/**", "ui/src/model/**"],
    rules: forbid("/(app|features)/|^@tauri-apps", "The kit and the model know no feature."),
  },
);
