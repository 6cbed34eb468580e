// Tells the user that an undo, a redo or a revert concerns files with unsaved edits.

import { call, type ProjectId } from "../../ipc";
import { readable } from "../../kit/readable";
import { locale, t } from "../../kit/words";
import { windows } from "../windows.svelte";

/** The paths of the project's files that have unsaved edits. The core has those edits by then. */
export async function unsavedFiles(project: ProjectId): Promise<string[]> {
  await windows.ask("main", "written");
  const { tabs } = await call("viewer.list_tabs", { project });
  return tabs.filter((tab) => tab.edited).map((tab) => tab.path);
}

/** What happens to the unsaved edits in those of `paths` that have some. Empty if none has. */
export function unsavedNote(unsaved: string[], paths: (string | null)[]): string {
  const names = unsaved.filter((path) => paths.includes(path)).map(readable);
  if (names.length === 0) return "";
  return t("undo-unsaved", { names: new Intl.ListFormat(locale()).format(names) });
}
