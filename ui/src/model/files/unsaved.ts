// Words the warning that an undo, a redo or a revert affects files with unsaved edits.

import { call, type ProjectId } from "../../ipc";
import { displayName } from "../../kit/control-characters";
import { locale, t } from "../../kit/i18n";
import { windows } from "../windows.svelte";

/** Lists the project's files that have unsaved edits, after flushing those edits to the host. */
export async function unsavedFiles(project: ProjectId): Promise<string[]> {
  await windows.request("main", "flush");
  const { tabs } = await call("viewer.list_tabs", { project });
  return tabs.filter((tab) => tab.edited).map((tab) => tab.path);
}

/** Says what happens to the unsaved edits in `paths`, or returns "" if none of them has any. */
export function unsavedNote(unsaved: string[], paths: (string | null)[]): string {
  const names = unsaved.filter((path) => paths.includes(path)).map(displayName);
  if (names.length === 0) return "";
  return t("undo-unsaved", { names: new Intl.ListFormat(locale()).format(names) });
}
