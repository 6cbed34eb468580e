// Reverting asks nothing, because it can be taken back.

import { SvelteMap } from "svelte/reactivity";
import { call, type ProjectId, type RecordId, type RecordSummary, type Scope } from "../../ipc";
import { lastName, readable } from "../../kit/readable";
import { toasts } from "../../kit/toasts.svelte";
import { t } from "../../kit/words";
import { review } from "../../model/review.svelte";

const hunkReverts = new SvelteMap<string, RecordId>();

/** A turn's diff stays as it was, so a hunk that was reverted from this window is marked. */
export function isReverted(diff: string, hunk: number, records: RecordSummary[]): boolean {
  const record = hunkReverts.get(`${diff} ${hunk}`);
  return records.some((it) => it.id === record && it.standing > 0);
}

export async function revert(
  project: ProjectId,
  scope: Scope,
  { id, path }: { id: string; path: string },
  hunk: number | null,
): Promise<void> {
  const record = await call("revert", { scope, diff: id, hunk });
  hunkReverts.set(`${id} ${hunk}`, record);
  const name = readable(lastName(path));
  toasts.add({
    text: hunk === null ? t("reverted-file", { name }) : t("reverted-hunk", { name }),
    problem: false,
    action: {
      label: t("unrevert"),
      run: () => review.undo({ why: "unrevert", project, thread: scope.thread, records: [record] }),
    },
  });
}
