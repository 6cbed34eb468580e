// Reverting asks nothing, because it can be taken back.

import { call, type ProjectId, type Scope } from "../../ipc";
import { lastName, readable } from "../../kit/readable";
import { toasts } from "../../kit/toasts.svelte";
import { t } from "../../kit/words";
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
  const name = readable(lastName(path));
  const done = hunk === null ? t("reverted-file", { name }) : t("reverted-hunk", { name });
  toasts.add({
    text: note ? `${done}\n${note}` : done,
    problem: false,
    action: {
      label: t("unrevert"),
      run: () => review.undo({ why: "unrevert", project, thread: scope.thread, records: [record] }),
    },
  });
}
