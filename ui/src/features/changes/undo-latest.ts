// The action that undoes a thread's latest turn.

import type { ThreadId } from "../../ipc";
import { t } from "../../kit/i18n";
import { notify } from "../../kit/toasts.svelte";
import { review } from "../../model/review.svelte";
import { workspace } from "../../model/workspace.svelte";

/** Opens the undo dialog for the latest turn that still has changes, or says that there is none. */
export async function undoLatestTurn(thread: ThreadId): Promise<void> {
  const project = workspace.current.project?.id;
  const records = await review.recordsOf(thread);
  const turn = records.findLast((record) => record.kind === "turn" && record.standing > 0);
  if (turn && project)
    await review.requestUndo({ reason: "undo", project, thread, records: [turn.id] });
  else notify(t("changes-empty-title"));
}
