// The fields of settings.toml, and how each is turned into the text of a form and back.

import type { SettingAt } from "../../ipc";
import type { SettingsFile } from "./settings-file.svelte";

/** How a field is edited. A list has one item on each line, and variables one `NAME=value`. */
export type SettingKind = "text" | "count" | "list" | "variables" | "provider";

export type Section = "agents" | "models" | "mcp";

export const FIELDS: Record<Section, Record<string, SettingKind>> = {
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

function linesOf(file: SettingsFile, path: string[], kind: SettingKind): string[] {
  if (kind === "variables")
    return file.entriesOf(...path).map(([name, value]) => `${name}=${value}`);
  return [file.valueAt(...path) ?? []].flat().map(String);
}

export function textOf(file: SettingsFile, path: string[], kind: SettingKind): string {
  return linesOf(file, path, kind).join("\n");
}

/**
 * Whether editing the value as lines would lose a line break, an empty item or spaces around an
 * item.
 */
export function isFileOnly(file: SettingsFile, path: string[], kind: SettingKind): boolean {
  if (kind !== "list" && kind !== "variables") return false;
  return linesOf(file, path, kind).some(
    (line) => !line || line !== line.trim() || /[\r\n]/.test(line),
  );
}

/** Returns the changes that turn a field from `before` into `after`. A blank field is removed. */
export function changesOf(
  path: string[],
  kind: SettingKind,
  before: string,
  after: string,
): SettingAt[] {
  const lines = (text: string): string[] =>
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
  const text = after.trim();
  if (before === after) return [];
  if (!text) return [{ path, value: null }];
  if (kind === "list") return [{ path, value: lines(text) }];
  // A count that isn't a number goes as text, which the host refuses with its own message.
  if (kind === "count" && /^\d{1,15}$/.test(text)) return [{ path, value: Number(text) }];
  if (kind !== "variables") return [{ path, value: text }];

  const oldValues = parseVariables(lines(before));
  const newValues = parseVariables(lines(after));
  return [...new Set([...oldValues.keys(), ...newValues.keys()])]
    .filter((name) => oldValues.get(name) !== newValues.get(name))
    .map((name) => ({ path: [...path, name], value: newValues.get(name) ?? null }));
}

function parseVariables(lines: string[]): Map<string, string> {
  const pairs = lines.map((line): [string, string] => {
    const [, name, value = ""] = /^([^=]+?)\s*=\s*(.*)$/s.exec(line) ?? [];
    if (!name) throw { code: "setting-refused", args: { key: "env", expected: "variables" } };
    return [name, value];
  });
  return new Map(pairs);
}
