import fs from "node:fs";
import path from "node:path";
import { parse } from "svelte/compiler";
import { expect, test } from "vitest";
import { describe, t } from "./words";

const source = path.resolve(import.meta.dirname, "..");
const files = fs
  .readdirSync(source, { recursive: true, encoding: "utf8" })
  .filter((it) => /(?<!\.test)\.(ts|svelte)$/.test(it));
const read = (file: string) => fs.readFileSync(path.join(source, file), "utf8");

test("the UI uses exactly the messages of its catalogue", () => {
  const code = files.map(read).join();
  const variants = (type: string) =>
    read("ipc/generated.ts")
      .match(`type ${type} = (.*);`)?.[1]
      .match(/[a-z-]+/g) ?? [];
  const used = [
    ...Array.from(code.matchAll(/\bt\(\s*"(?!error-)([a-z-]+)"/g), (match) => match[1]),
    ...variants("Notice").map((notice) => `notice-${notice}`),
    ...["starting", "working", "stopping"].map((activity) => `progress-${activity}`),
  ];

  const defined = read("../../locales/en-US/ui.ftl").match(/^[a-z-]+(?= =)/gm) ?? [];

  expect(defined.toSorted()).toEqual([...new Set(used)].sort());
  expect(defined.filter((id) => t(id) === id)).toEqual([]);
});

test("no component has words of its own", () => {
  const SPOKEN = ["aria-label", "title", "placeholder", "alt", "label", "text"];
  const words = (node: unknown): string[] => {
    if (typeof node !== "object" || node === null) return [];
    const { type, name, data } = node as Record<string, string>;
    if (type === "Text") return /\p{L}/u.test(data) ? [data] : [];
    if (type === "StyleDirective" || (type === "Attribute" && !SPOKEN.includes(name))) return [];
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

test("a problem's arguments stay text", () => {
  expect(describe({ code: "directory-exists", args: { path: "{ $path } <b>" } })).toBe(
    "{ $path } <b> already exists.",
  );
});
