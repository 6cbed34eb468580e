// The catalogues against each other, and against the code that speaks from them.

import fs from "node:fs";
import path from "node:path";
import { FluentResource } from "@fluent/bundle";
import { expect, test } from "vitest";
import { LANGUAGES } from "./catalogue.svelte";

const checkout = path.resolve(import.meta.dirname, "../../..");
const read = (file: string) => fs.readFileSync(path.join(checkout, file), "utf8");
const FILES = fs.readdirSync(path.join(checkout, "locales/en-US"));

function codeIn(folder: string, ending: RegExp): string {
  const files = fs.readdirSync(path.join(checkout, folder), { recursive: true, encoding: "utf8" });
  return files.flatMap((it) => (ending.test(it) ? read(`${folder}/${it}`) : [])).join("\n");
}

interface Node {
  type?: string;
  name?: string;
  selector?: Node;
  variants?: { key: { type: string; value: string | number }; value: unknown }[];
}

function nodesOf(tree: unknown): Node[] {
  return tree && typeof tree === "object" ? [tree, ...Object.values(tree).flatMap(nodesOf)] : [];
}

const PLURAL = /^(zero|one|two|few|many|other)$/;
const isPlural = ({ variants = [] }: Node) =>
  variants.every(({ key }) => key.type === "num" || PLURAL.test(String(key.value)));
const sorted = (all: unknown[]) => [...new Set(all.map(String))].sort();
const variablesOf = (tree: unknown) =>
  sorted(nodesOf(tree).flatMap((it) => (it.type === "var" ? it.name : [])));

/** The parser skips a message that it can't read, which then counts as missing. */
function messagesOf(language: string, file: string): Map<string, unknown> {
  const { body } = new FluentResource(read(`locales/${language}/${file}`));
  return new Map(body.map(({ id, value }) => [id, value]));
}

/** What the code can tell about each message: its arguments, and the cases that it knows. */
function outline(language: string, file: string): string[] {
  return Array.from(messagesOf(language, file), ([id, pattern]) => {
    const choices = nodesOf(pattern).filter((it) => it.variants && !isPlural(it));
    const cases = choices.flatMap((it) => it.variants?.map(({ key }) => key.value) ?? []);
    return `${id}(${variablesOf(pattern)}) [${sorted(cases)}]`;
  }).sort();
}

test("there is a folder for each language", () => {
  expect(fs.readdirSync(path.join(checkout, "locales"))).toEqual(Object.keys(LANGUAGES));
});

test.for(Object.keys(LANGUAGES))("%s has every message, with its arguments and cases", (tag) => {
  for (const file of FILES) {
    const written = read(`locales/${tag}/${file}`).match(/^[a-z-]+(?= =)/gm);
    expect([...messagesOf(tag, file).keys()], file).toEqual(written);
    expect(outline(tag, file), file).toEqual(outline("en-US", file));
  }
});

test("Russian has all three plurals, and never takes 21 for 1", () => {
  const wrong = FILES.flatMap((file) => [...messagesOf("ru", file)]).filter(([, pattern]) =>
    nodesOf(pattern).some((it) => {
      const keys = it.variants?.map(({ key }) => key.value) ?? [];
      const counts = variablesOf(it.selector);
      const shown = JSON.stringify(pattern, (key, value) => (key === "selector" ? null : value));
      const isWhole =
        keys.includes("few") && keys.includes("many") && shown.includes(`"${counts}"`);
      return keys.includes("one") && !isWhole;
    }),
  );

  expect(wrong.map(([id]) => id)).toEqual([]);
});

/** Each call of `name` with a literal id: the id, and the text of its other arguments. */
function callsOf(name: string, code: string): [string, string][] {
  return Array.from(code.matchAll(new RegExp(`\\b${name}\\(\\s*"([a-z-]+)"`, "g")), (call) => {
    const start = call.index + call[0].length;
    let [end, depth] = [start, 1];
    for (; depth > 0; end++) depth += Number(code[end] === "(") - Number(code[end] === ")");
    return [call[1] ?? "", code.slice(start, end - 1).replace(/^\s*,\s*/, "")];
  });
}

/** Arguments that are passed in a variable aren't seen here. */
function unfilled(calls: [string, string][], messages: Map<string, unknown>): string[] {
  return calls.flatMap(([id, args]) => {
    if (!/^(\{|&\[\s*[(\]]|$)/.test(args) || args.includes("...")) return [];
    const lacking = variablesOf(messages.get(id)).filter((it) => !RegExp(`\\b${it}\\b`).test(args));
    return lacking.map((name) => `${id} needs ${name}`);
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
  expect(unfilled([["close", "{ path }"], ...calls], messages)).toEqual(["close needs name"]);
});

test("Rust uses exactly the messages of its catalogues, and fills them in", () => {
  const code = ["src", "core/src", "agent/src"].map((it) => codeIn(`src-tauri/${it}`, /\.rs$/));
  const [source, calls] = [code.join(), callsOf("say", code.join())];
  const own = [...messagesOf("en-US", "shell.ftl"), ...messagesOf("en-US", "errors.ftl")];
  const messages = new Map(own.filter(([id]) => !id.startsWith("error-")));
  const isUsed = (id: string) => {
    const [, start, rest] = /^(loosening-|built-in-)(.*)/.exec(id) ?? [];
    return (
      source.includes(`"${id}"`) || (source.includes(`"${start}{`) && source.includes(`"${rest}"`))
    );
  };

  expect([...messages.keys()].filter((id) => !isUsed(id))).toEqual([]);
  expect(calls.filter(([id]) => !messages.has(id))).toEqual([]);
  expect(unfilled(calls, messages)).toEqual([]);
});
