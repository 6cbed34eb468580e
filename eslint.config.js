// The lint rules, which also keep the layers of the UI apart.

import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** The UI's layers, top first. Each may import the ones below it, except that `kit` imports none. */
const LAYERS = ["app", "features", "widgets", "model", "kit", "ipc"];

const NO_TAURI = { regex: "^@tauri-apps", message: "Only ipc/ talks to Tauri." };

/** Returns the import pattern that forbids `layers`. */
const noLayers = (layers, message) => ({ regex: `^(\\.\\./)+(${layers.join("|")})(/|$)`, message });

const noLayersAbove = (layer) =>
  noLayers(
    LAYERS.slice(0, LAYERS.indexOf(layer)),
    `${layer}/ imports only from the layers below it.`,
  );

/** Returns the configuration that forbids the import `patterns` in one layer. */
const restrictImports = (layer, ...patterns) => ({
  files: [`ui/src/${layer}/**`],
  rules: { "no-restricted-imports": ["error", { patterns }] },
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
  restrictImports("app", NO_TAURI),
  restrictImports("features", NO_TAURI, noLayersAbove("features"), {
    regex: "^\\.\\./(?!\\.\\./)|/features/",
    message: "A feature imports no other feature. Move what they share to widgets/.",
  }),
  restrictImports("widgets", NO_TAURI, noLayersAbove("widgets")),
  restrictImports(
    "model",
    NO_TAURI,
    noLayersAbove("model"),
    {
      regex: "/kit/(.*/)?([A-Z]\\w*|menu|prompt)\\.svelte$",
      caseSensitive: true,
      message: "The model draws nothing, and opens no dialog or menu.",
    },
    {
      regex: "/kit/toasts\\.svelte$",
      importNames: ["notify", "showError", "withProgress", "announce"],
      message: "The model throws or returns, and its caller shows the toast.",
    },
  ),
  restrictImports(
    "kit",
    NO_TAURI,
    noLayersAbove("kit"),
    noLayers(["ipc"], "The kit is generic. What knows the host's types belongs in widgets/."),
  ),
  restrictImports("ipc", noLayersAbove("ipc")),
);
