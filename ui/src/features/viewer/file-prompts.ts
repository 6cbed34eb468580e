// Saves and closes the viewer's files, asking the user where edits or changes on disk could be lost.

import type { FileTab } from "../../ipc";
import { displayName } from "../../kit/control-characters";
import { t } from "../../kit/i18n";
import { baseName } from "../../kit/paths";
import { ask } from "../../kit/prompt.svelte";
import type { OpenFile } from "../../model/files/open-file.svelte";
import type { ViewerState } from "../../model/files/viewer.svelte";

/**
 * Saves the file. In a conflict it asks which side to keep, unless `replaceVersion` is the version
 * on disk, which the user has then already chosen to replace.
 */
export async function saveFile(file: OpenFile, replaceVersion?: string): Promise<void> {
  if (await file.save(replaceVersion)) return;
  const conflictingVersion = file.disk?.version;
  const answer = await ask({
    title: t("close-edited-title", { name: displayName(baseName(file.path)) }),
    text: file.conflictText,
    yes: t("keep-mine"),
    other: t("take-theirs"),
    danger: true,
  });
  if (answer === "yes") await saveFile(file, conflictingVersion);
  else if (answer === "other") file.discard();
}

/** Closes a tab. If its file has edits, the tab is activated and the user decides about them first. */
export async function closeFileTab(viewer: ViewerState, tab: FileTab): Promise<void> {
  if (viewer.isEdited(tab)) {
    await viewer.open(tab.path);
    const file = viewer.activeFile;
    if (file?.path !== tab.path || !(await saveOrDiscard(file))) return;
  }
  await viewer.close(tab);
}

/** Asks what becomes of the edits. Returns false if the user cancels, or they are still unsaved. */
async function saveOrDiscard(file: OpenFile): Promise<boolean> {
  await file.reload();
  const conflictText = file.conflictText;
  const conflictingVersion = conflictText ? file.disk?.version : undefined;
  const answer = await ask({
    title: t("close-edited-title", { name: displayName(baseName(file.path)) }),
    text: conflictText,
    yes: conflictText ? t("keep-mine") : t("save"),
    other: t("close-edited-discard"),
    danger: conflictText !== "",
  });
  if (answer !== "yes") return answer === "other";
  await saveFile(file, conflictingVersion);
  return !file.edited;
}
