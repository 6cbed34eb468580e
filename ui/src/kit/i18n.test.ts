// Tests that all visible text comes from the catalogues, and how it is formatted.

import fs from "node:fs";
import path from "node:path";
import { parse } from "svelte/compiler";
import { expect, test } from "vitest";
import { catalogue } from "./catalogue.svelte";
import { errorMessage, t } from "./i18n";

const source = path.resolve(import.meta.dirname, "..");
const files = fs
  .readdirSync(source, { recursive: true, encoding: "utf8" })
  .filter((file) => /(?<!\.test)\.(ts|svelte)$/.test(file));
const read = (file: string) => fs.readFileSync(path.join(source, file), "utf8");

test("no component has words of its own", () => {
  const TEXT_ATTRIBUTES = ["aria-label", "title", "placeholder", "alt", "label", "text"];
  const words = (node: unknown): string[] => {
    if (typeof node !== "object" || node === null) return [];
    const { type, name, data } = node as Record<string, string>;
    if (type === "Text") return /\p{L}/u.test(data) ? [data] : [];
    if (type === "StyleDirective" || (type === "Attribute" && !TEXT_ATTRIBUTES.includes(name)))
      return [];
    return Object.values(node).flatMap(words);
  };

  const components = files.filter((file) => file.endsWith(".svelte"));

  expect(words(parse("<p title='Tip'>Hello {name}</p>", { modern: true }).fragment)).toEqual([
    "Tip",
    "Hello ",
  ]);
  expect(components.flatMap((file) => words(parse(read(file), { modern: true }).fragment))).toEqual(
    [],
  );
});

function useLanguage(language: "en-US" | "es" | "ru", formats: string = language): void {
  const sources = ["ui", "errors"].map((name) => read(`../../locales/${language}/${name}.ftl`));
  catalogue.use(formats, sources);
}

test("plurals and numbers follow the language and the region", () => {
  const changed = (count: number) => t("files-changed", { count });

  useLanguage("ru");
  expect([1, 3, 11, 21].map(changed)).toEqual([
    "Изменён 1 файл",
    "Изменено 3 файла",
    "Изменено 11 файлов",
    "Изменён 21 файл",
  ]);
  expect([1, 21].map((count) => t("dragged", { count, name: "a.ts" }))).toEqual([
    "a.ts",
    "21 объект",
  ]);
  useLanguage("es");
  expect(changed(12345)).toBe("12.345 archivos cambiados");
  useLanguage("es", "es-MX");
  expect(changed(12345)).toBe("12,345 archivos cambiados");
});

test("an error's arguments stay text", () => {
  useLanguage("en-US");
  expect(errorMessage({ code: "directory-exists", args: { path: "{ $path } <b>" } })).toBe(
    "{ $path } <b> already exists.",
  );
});

test("a cause from the catalogue is worded in the window's language", () => {
  const cause = { id: "cause-no-command", args: { command: "npx" } };
  const error = { code: "install-failed", args: { cause } };

  useLanguage("en-US");
  expect(errorMessage(error)).toContain("The command npx wasn’t found.");
  useLanguage("ru");
  expect(errorMessage(error)).toContain(t("cause-no-command", { command: "npx" }));
  expect(errorMessage(error)).not.toMatch(/command|cause/);
});
