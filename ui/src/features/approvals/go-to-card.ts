// Takes the user from the list of approvals to a card in its chat.

import type { StoredCard } from "../../ipc";
import { t } from "../../kit/i18n";
import { narrow } from "../../kit/media";
import { notify } from "../../kit/toasts.svelte";
import { approvals } from "../../model/approvals.svelte";
import { windows } from "../../model/windows.svelte";
import { workspace } from "../../model/workspace.svelte";
import { selectThread } from "../../widgets/threads/tab-actions";

/** Activates the card's chat and scrolls to the card. */
export async function goToCard({ thread, position }: StoredCard): Promise<void> {
  if (workspace.current.selected === thread.id && !narrow.current) await windows.raise("chats");
  else await selectThread(thread);
  await windows.request("chats", "showCard", thread.id, position);
}

export async function goToOldestCard(): Promise<void> {
  const [oldest] = approvals.waiting;
  if (oldest) await goToCard(oldest);
  else notify(t("approvals-empty-title"));
}
