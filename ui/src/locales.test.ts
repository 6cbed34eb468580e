// Checks the Fluent catalogues against each other, and against the code that uses them.

import { FluentResource } from "@fluent/bundle";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { LANGUAGES } from "./model/language";

const checkout = path.resolve(import.meta.dirname, "../..");
const read = (file: string) => fs.readFileSync(path.join(checkout, file), "utf8");
const FILES = fs.readdirSync(path.join(checkout, "locales/en-US"));

function codeIn(folder: string, ending: RegExp): string {
  const files = fs.readdirSync(path.join(checkout, folder), { recursive: true, encoding: "utf8" });
  return files.flatMap((file) => (ending.test(file) ? read(`${folder}/${file}`) : [])).join("\n");
}

interface FluentNode {
  type?: string;
  name?: string;
  selector?: FluentNode;
  variants?: { key: { type: string; value: string | number }; value: unknown }[];
}

function nodesOf(tree: unknown): FluentNode[] {
  return tree && typeof tree === "object" ? [tree, ...Object.values(tree).flatMap(nodesOf)] : [];
}

const PLURAL = /^(zero|one|two|few|many|other)$/;
const isPlural = ({ variants = [] }: FluentNode) =>
  variants.every(({ key }) => key.type === "num" || PLURAL.test(String(key.value)));
const sorted = (all: unknown[]) => [...new Set(all.map(String))].sort();
const variablesOf = (tree: unknown) =>
  sorted(nodesOf(tree).flatMap((node) => (node.type === "var" ? node.name : [])));

/** Parses a file. The parser skips a message that it can't read, which then counts as missing. */
function messagesOf(language: string, file: string): Map<string, unknown> {
  const { body } = new FluentResource(read(`locales/${language}/${file}`));
  return new Map(body.map(({ id, value }) => [id, value]));
}

/** Summarises what the code depends on in each message: its arguments and its selector's cases. */
function outline(language: string, file: string): string[] {
  return Array.from(messagesOf(language, file), ([id, pattern]) => {
    const choices = nodesOf(pattern).filter((node) => node.variants && !isPlural(node));
    const cases = choices.flatMap((node) => node.variants?.map(({ key }) => key.value) ?? []);
    return `${id}(${variablesOf(pattern)}) [${sorted(cases)}]`;
  }).sort();
}

test("there is a folder for each language", () => {
  expect(fs.readdirSync(path.join(checkout, "locales"))).toEqual(Object.keys(LANGUAGES));
});

test.for(Object.keys(LANGUAGES))("%s has every message, with its arguments and cases", (tag) => {
  for (const file of FILES) {
    const ids = read(`locales/${tag}/${file}`).match(/^[a-z-]+(?= =)/gm);
    expect([...messagesOf(tag, file).keys()], file).toEqual(ids);
    expect(outline(tag, file), file).toEqual(outline("en-US", file));
  }
});

test("Russian has all three plurals, and never takes 21 for 1", () => {
  const wrong = FILES.flatMap((file) => [...messagesOf("ru", file)]).filter(([, pattern]) =>
    nodesOf(pattern).some((node) => {
      const keys = node.variants?.map(({ key }) => key.value) ?? [];
      const counts = variablesOf(node.selector);
      const shown = JSON.stringify(pattern, (key, value) => (key === "selector" ? null : value));
      const isComplete =
        keys.includes("few") && keys.includes("many") && shown.includes(`"${counts}"`);
      return keys.includes("one") && !isComplete;
    }),
  );

  expect(wrong.map(([id]) => id)).toEqual([]);
});

/**
 * Finds each call of `name` with a literal id. Returns the id and the text of the other arguments.
 */
function callsOf(name: string, code: string): [string, string][] {
  return Array.from(code.matchAll(new RegExp(`\\b${name}\\(\\s*"([a-z-]+)"`, "g")), (call) => {
    const start = call.index + call[0].length;
    let end = start;
    let depth = 1;
    for (; depth > 0; end++) depth += Number(code[end] === "(") - Number(code[end] === ")");
    return [call[1] ?? "", code.slice(start, end - 1).replace(/^\s*,\s*/, "")];
  });
}

/** Lists the arguments that the calls leave out. Arguments passed in a variable aren't checked. */
function missingArguments(calls: [string, string][], messages: Map<string, unknown>): string[] {
  return calls.flatMap(([id, args]) => {
    if (!/^(\{|&\[\s*[(\]]|$)/.test(args) || args.includes("...")) return [];
    const missing = variablesOf(messages.get(id)).filter(
      (name) => !RegExp(`\\b${name}\\b`).test(args),
    );
    return missing.map((name) => `${id} needs ${name}`);
  });
}

test("the UI uses exactly the messages of its catalogue, and fills them in", () => {
  const calls = callsOf("t", codeIn("ui/src", /(?<!\.test)\.(ts|svelte)$/));
  const notices = read("ui/src/ipc/generated.ts").match(/type Notice = (.*);/)?.[1] ?? "";
  const used = [
    ...calls.map(([id]) => id).filter((id) => !id.startsWith("error-")),
    ...(notices.match(/[a-z-]+/g) ?? []).map((notice) => `notice-${notice}`),
    ...["starting", "working", "stopping"].map((activity) => `progress-${activity}`),
  ];
  const messages = messagesOf("en-US", "ui.ftl");

  expect(sorted([...messages.keys()])).toEqual(sorted(used));
  expect(missingArguments([["close", "{ path }"], ...calls], messages)).toEqual([
    "close needs name",
  ]);
});

test("Rust uses exactly the messages of its catalogues, and fills them in", () => {
  const source = codeIn("src-tauri", /\.rs$/);
  // The built-in agent translates through its host's `say`.
  const calls = ["translate", "say"].flatMap((name) => callsOf(name, source));
  const phrases = callsOf("Phrase::new", source);
  expect(calls).not.toEqual([]);
  expect(phrases).not.toEqual([]);
  const all = [...messagesOf("en-US", "shell.ftl"), ...messagesOf("en-US", "errors.ftl")];
  const messages = new Map(all.filter(([id]) => !id.startsWith("error-")));
  const isUsed = (id: string) => {
    const [, start, rest] = /^(loosening-sandbox-|loosening-|built-in-)(.*)/.exec(id) ?? [];
    return (
      source.includes(`"${id}"`) || (source.includes(`"${start}{`) && source.includes(`"${rest}"`))
    );
  };

  expect([...messages.keys()].filter((id) => !isUsed(id))).toEqual([]);
  expect([...calls, ...phrases].filter(([id]) => !messages.has(id))).toEqual([]);
  expect(missingArguments(calls, messages)).toEqual([]);
});
