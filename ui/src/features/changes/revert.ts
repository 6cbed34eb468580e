// Reverts a file or a hunk. No confirmation is asked, because the toast offers to take it back.

import { call, type ProjectId, type Scope } from "../../ipc";
import { displayName } from "../../kit/control-characters";
import { t } from "../../kit/i18n";
import { baseName } from "../../kit/paths";
import { toasts } from "../../kit/toasts.svelte";
import { unsavedFiles, unsavedNote } from "../../model/files/unsaved";
import { review } from "../../model/review.svelte";

export async function revert(
  project: ProjectId,
  scope: Scope,
  { id, path }: { id: string; path: string },
  hunk: number | null,
): Promise<void> {
  const note = unsavedNote(await unsavedFiles(project), [path]);
  const record = await call("diff.revert", { scope, diff: id, hunk });
  const name = displayName(baseName(path));
  const confirmation = hunk === null ? t("reverted-file", { name }) : t("reverted-hunk", { name });
  toasts.add({
    text: note ? `${confirmation}\n${note}` : confirmation,
    isError: false,
    action: {
      label: t("unrevert"),
      run: () =>
        review.requestUndo({
          reason: "unrevert",
          project,
          thread: scope.thread,
          records: [record],
        }),
    },
  });
}
