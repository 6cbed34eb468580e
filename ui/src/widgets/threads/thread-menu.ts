// The menu of a thread, on its tab or in the list.

import {
  Archive,
  ArchiveX,
  ArrowLeft,
  ArrowRight,
  Copy,
  CopyX,
  Download,
  Locate,
  MessageSquare,
  Pencil,
  ScrollText,
  Shuffle,
  SquareCheck,
  SquareTerminal,
  Trash2,
} from "@lucide/svelte";
import { call, type Format, type ThreadId, type ThreadSummary } from "../../ipc";
import { t } from "../../kit/i18n";
import { type MenuItem, openMenu } from "../../kit/menu.svelte";
import { agents } from "../../model/agents.svelte";
import { isBusy, titleOf } from "../../model/thread-status";
import { trust } from "../../model/trust.svelte";
import { windows } from "../../model/windows.svelte";
import { workspace } from "../../model/workspace.svelte";
import { closeTabs, confirmEnding, moveTabBy, tabIndexOf } from "./tab-actions";
import {
  continueInChat,
  copyThreadId,
  deleteThreads,
  exportThread,
  renameThread,
  showAgentLog,
  toggleArchived,
} from "./thread-actions";

export function openThreadMenu(from: Event | Element, thread: ThreadSummary, onTab = false): void {
  openMenu(from, titleOf(thread), ...threadItems(anchorOf(from), thread, onTab));
}

/** Opens the menu in the thread list. Its Select item is the way to start a selection by touch. */
export function openListMenu(
  from: Event | Element,
  thread: ThreadSummary,
  startSelection: () => void,
): void {
  const groups = threadItems(anchorOf(from), thread, false);
  if (!thread.parent)
    groups.at(-1)?.unshift({ label: t("select"), icon: SquareCheck, run: startSelection });
  openMenu(from, titleOf(thread), ...groups);
}

function anchorOf(from: Event | Element): Element {
  return from instanceof Event ? (from.currentTarget as Element) : from;
}

export function deleteItem(threads: ThreadSummary[], onconfirm?: () => void): MenuItem {
  return {
    label: t("delete-threads", { count: threads.length }),
    icon: Trash2,
    danger: true,
    run: () => deleteThreads(threads, onconfirm),
  };
}

/** Returns the menu's items in groups. A submenu opens at `anchor`. */
export function threadItems(anchor: Element, thread: ThreadSummary, onTab: boolean): MenuItem[][] {
  const isTopLevel = thread.parent === null;
  const exportItem = (format: Format): MenuItem => ({
    label: t("export", { format }),
    icon: Download,
    run: () => exportThread(thread, format),
  });
  const archiveItem = {
    label: thread.archived ? t("unarchive") : t("archive"),
    icon: thread.archived ? ArchiveX : Archive,
    run: () => toggleArchived(thread),
  };
  return [
    [
      ...(isTopLevel
        ? [
            { label: t("rename"), icon: Pencil, run: () => renameThread(thread) },
            ...switchPlaceItems(thread),
          ]
        : []),
      { label: t("copy-thread-id"), icon: Copy, run: () => copyThreadId(thread) },
      ...(thread.place === "shell" ? [] : [exportItem("text"), exportItem("json")]),
    ],
    isTopLevel && thread.place === "chat" ? agentItems(thread, anchor) : [],
    onTab ? tabItems(thread) : [],
    isTopLevel ? [archiveItem, deleteItem([thread])] : [],
  ];
}

function agentItems(thread: ThreadSummary, anchor: Element): MenuItem[] {
  const others = continueWithItems(thread.id, thread.agent);
  return [
    {
      label: t("continue-with-other"),
      icon: Shuffle,
      disabled: others.length === 0 || thread.title === null,
      run: () => openMenu(anchor, t("continue-with-other"), others),
    },
    { label: t("show-log"), icon: ScrollText, run: () => showAgentLog(thread) },
  ];
}

/** Returns a "Continue with" item for each installed agent other than the thread's own. */
export function continueWithItems(thread: ThreadId, currentAgent: string | null): MenuItem[] {
  const installed = agents.survey?.agents.filter((agent) => agent.program) ?? [];
  const others = installed.filter((agent) => agent !== agents.find(currentAgent));
  return others.map(({ id, name }) => ({
    label: t("continue-with", { agent: name }),
    hint: t("continue-with-hint"),
    run: async () => {
      await call("chat.continue_with", { thread, agent: id });
      await windows.raise("chats");
    },
  }));
}

function tabItems(tab: ThreadSummary): MenuItem[] {
  const index = tabIndexOf(tab.id);
  const others = workspace.current.tabs.filter((other) => other.id !== tab.id);
  return [
    {
      label: t("select-in-threads"),
      icon: Locate,
      run: () => windows.request("main", "revealThread", tab.id),
    },
    {
      label: t("tab-left"),
      icon: ArrowLeft,
      disabled: index === 0,
      run: () => moveTabBy(tab.id, -1),
    },
    {
      label: t("tab-right"),
      icon: ArrowRight,
      disabled: index === others.length,
      run: () => moveTabBy(tab.id, 1),
    },
    {
      label: t("close-others"),
      icon: CopyX,
      disabled: others.length === 0,
      run: () => closeTabs(...others),
    },
  ];
}

/** Returns the item that moves the thread between a chat and a terminal, if it can move. */
function switchPlaceItems(thread: ThreadSummary): MenuItem[] {
  if (thread.place === "terminal")
    return [
      { label: t("continue-in-chat"), icon: MessageSquare, run: () => continueInChat(thread) },
    ];
  if (thread.place === "shell" || !agents.find(thread.agent)?.terminal) return [];
  const run = async (): Promise<void> => {
    if (await confirmEnding([thread]))
      await trust.runTrusted(thread.project, () =>
        call("thread.move_to_terminal", { thread: thread.id }),
      );
  };
  return [
    {
      label: t("continue-in-terminal"),
      icon: SquareTerminal,
      disabled: isBusy(thread.activity),
      run,
    },
  ];
}
