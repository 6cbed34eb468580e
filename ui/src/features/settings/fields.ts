// The fields of settings.toml, and how each is turned into the text of a form and back.

import type { SettingAt } from "../../ipc";
import type { SettingsFile } from "./file.svelte";

/** A list has an item a line, and variables a `NAME=value` a line. */
export type Kind = "text" | "count" | "list" | "variables" | "provider";

export type Section = "agents" | "models" | "mcp";

export const FIELDS: Record<Section, Record<string, Kind>> = {
  agents: {
    name: "text",
    command: "text",
    args: "list",
    env: "variables",
    terminal: "list",
    terminal_resume: "list",
  },
  models: { provider: "provider", model: "text", base_url: "text", api_key_env: "text" },
  mcp: { command: "text", args: "list", env: "variables", url: "text" },
};

function linesOf(file: SettingsFile, path: string[], kind: Kind): string[] {
  if (kind === "variables") return file.below(...path).map(([name, value]) => `${name}=${value}`);
  return [file.at(...path) ?? []].flat().map(String);
}

export function textOf(file: SettingsFile, path: string[], kind: Kind): string {
  return linesOf(file, path, kind).join("\n");
}

/** Editing it as lines would lose a line break, an empty item or spaces around one. */
export function isOnlyForTheFile(file: SettingsFile, path: string[], kind: Kind): boolean {
  if (kind !== "list" && kind !== "variables") return false;
  return linesOf(file, path, kind).some((it) => !it || it !== it.trim() || /[\r\n]/.test(it));
}

/** What turns a field from the text `before` into the text `after`. A blank one is removed. */
export function changesOf(path: string[], kind: Kind, before: string, after: string): SettingAt[] {
  const lines = (text: string): string[] =>
    text
      .split("\n")
      .map((it) => it.trim())
      .filter(Boolean);
  const text = after.trim();
  if (before === after) return [];
  if (!text) return [{ path, value: null }];
  if (kind === "list") return [{ path, value: lines(text) }];
  // Anything else goes as text, which the core refuses in its own words.
  if (kind === "count" && /^\d{1,15}$/.test(text)) return [{ path, value: Number(text) }];
  if (kind !== "variables") return [{ path, value: text }];

  const [old, wanted] = [variables(lines(before)), variables(lines(after))];
  return [...new Set([...old.keys(), ...wanted.keys()])]
    .filter((name) => old.get(name) !== wanted.get(name))
    .map((name) => ({ path: [...path, name], value: wanted.get(name) ?? null }));
}

function variables(lines: string[]): Map<string, string> {
  const pairs = lines.map((line): [string, string] => {
    const [, name, value = ""] = /^([^=]+?)\s*=\s*(.*)$/s.exec(line) ?? [];
    if (!name) throw { code: "setting-refused", args: { key: "env", expected: "variables" } };
    return [name, value];
  });
  return new Map(pairs);
}
