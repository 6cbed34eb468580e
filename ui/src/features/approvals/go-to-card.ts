// Takes the user from the list of approvals to a card in its chat.

import type { StoredCard, ThreadSummary } from "../../ipc";
import { t } from "../../kit/i18n";
import { narrow } from "../../kit/media";
import { notify } from "../../kit/toasts.svelte";
import { approvals } from "../../model/approvals.svelte";
import { windows } from "../../model/windows.svelte";
import { workspace } from "../../model/workspace.svelte";
import { selectThread } from "../../widgets/threads/tab-actions";

async function showThread(thread: ThreadSummary): Promise<void> {
  if (workspace.current.selected === thread.id && !narrow.current) await windows.raise("chats");
  else await selectThread(thread);
}

/** Activates the card's chat and scrolls to the card. */
export async function goToCard({ thread, position }: StoredCard): Promise<void> {
  await showThread(thread);
  await windows.request("chats", "showCard", thread.id, position);
}

export async function goToNetworkCard(thread: ThreadSummary): Promise<void> {
  await showThread(thread);
  await windows.request("chats", "showNetworkCard", thread.id);
}

export async function goToOldestCard(): Promise<void> {
  const [oldest] = approvals.waiting;
  const [request] = approvals.requests;
  // A network card comes first, because the program behind it may give up waiting.
  if (request) await goToNetworkCard(request.thread);
  else if (oldest) await goToCard(oldest);
  else notify(t("approvals-empty-title"));
}
