// The fields of settings.toml, and how each is turned into the text of a form and back.

import type { SettingAt } from "../../ipc";
import type { SettingsFile } from "./settings-file.svelte";

/**
 * How a field is edited. A list has one item on each line, variables one `NAME=value`, and headers
 * one `Name: value`.
 */
export type SettingKind = "text" | "count" | "list" | "variables" | "headers" | "provider";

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
  mcp: {
    command: "text",
    args: "list",
    env: "variables",
    url: "text",
    headers: "headers",
    client_id: "text",
    client_secret_env: "text",
    scopes: "list",
    callback_port: "count",
  },
};

/** The fields of an MCP server that few sign-ins need. */
export const OAUTH_KEYS: string[] = ["client_id", "client_secret_env", "scopes", "callback_port"];

export function isMultiline(kind: SettingKind): boolean {
  return kind === "list" || kind === "variables" || kind === "headers";
}

function linesOf(file: SettingsFile, path: string[], kind: SettingKind): string[] {
  if (kind === "variables")
    return file.entriesOf(...path).map(([name, value]) => `${name}=${value}`);
  if (kind === "headers")
    return file.entriesOf(...path).map(([name, value]) => `${name}: ${value}`.trim());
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
  if (!isMultiline(kind)) return false;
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
  if (!isMultiline(kind)) return [{ path, value: text }];

  const oldValues = parsePairs(lines(before), kind);
  const newValues = parsePairs(lines(after), kind);
  return [...new Set([...oldValues.keys(), ...newValues.keys()])]
    .filter((name) => oldValues.get(name) !== newValues.get(name))
    .map((name) => ({ path: [...path, name], value: newValues.get(name) ?? null }));
}

function parsePairs(lines: string[], kind: SettingKind): Map<string, string> {
  const pattern = kind === "headers" ? /^([^:=]+?)\s*[:=]\s*(.*)$/s : /^([^=]+?)\s*=\s*(.*)$/s;
  const key = kind === "headers" ? "headers" : "env";
  const pairs = lines.map((line): [string, string] => {
    const [, name, value = ""] = pattern.exec(line) ?? [];
    if (!name) throw { code: "setting-refused", args: { key, expected: "variables" } };
    return [name, value];
  });
  return new Map(pairs);
}
