// Recognises the errors for which the UI can offer a remedy.

import type { ErrorInfo } from "../ipc";

/** Whether the error can be fixed on the page of the built-in agent's models. */
export function isModelError({ code }: ErrorInfo): boolean {
  return /^(keychain|model)-(?!cut-off)/.test(code);
}

/** Whether an agent failed to start because its project's folder is gone. */
export function isMissingFolderError({ code }: ErrorInfo): boolean {
  return code === "directory-unreadable";
}

/** Whether the error can be fixed by signing in to an MCP server. */
export function isServerSignInError({ code }: ErrorInfo): boolean {
  return code === "server-signed-out" || code === "server-scope-missing";
}
