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
import { call, type Format, type ThreadId, type ThreadSummary } from "../ipc";
import { type MenuItem, openMenu } from "../kit/menu.svelte";
import { t } from "../kit/words";
import { agents } from "./agents.svelte";
import { isBusy } from "./chat.svelte";
import { close, mayEnd, placeOf, shift } from "./tabs";
import {
  archive,
  continueInChat,
  copyId,
  deleteThreads,
  exportThread,
  rename,
  showLog,
} from "./thread-actions";
import { trust } from "./trust.svelte";
import { windows } from "./windows.svelte";
import { titleOf, workspace } from "./workspace.svelte";

export function openThreadMenu(from: Event | Element, thread: ThreadSummary, onTab = false): void {
  openMenu(from, titleOf(thread), ...threadItems(anchorOf(from), thread, onTab));
}

/** In the list it also offers to begin a selection, which is the way to one by touch. */
export function openListMenu(
  from: Event | Element,
  thread: ThreadSummary,
  select: () => void,
): void {
  const groups = threadItems(anchorOf(from), thread, false);
  if (!thread.parent)
    groups.at(-1)?.unshift({ label: t("select"), icon: SquareCheck, run: select });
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

/** In groups. A menu that one of them opens goes by `anchor`. */
export function threadItems(anchor: Element, thread: ThreadSummary, onTab: boolean): MenuItem[][] {
  const own = thread.parent === null;
  const exporting = (format: Format): MenuItem => ({
    label: t("export", { format }),
    icon: Download,
    run: () => exportThread(thread, format),
  });
  const archiving = {
    label: thread.archived ? t("unarchive") : t("archive"),
    icon: thread.archived ? ArchiveX : Archive,
    run: () => archive(thread),
  };
  return [
    [
      ...(own
        ? [{ label: t("rename"), icon: Pencil, run: () => rename(thread) }, ...moves(thread)]
        : []),
      { label: t("copy-thread-id"), icon: Copy, run: () => copyId(thread) },
      ...(thread.place === "shell" ? [] : [exporting("text"), exporting("json")]),
    ],
    own && thread.place === "chat" ? agentItems(thread, anchor) : [],
    onTab ? tabItems(thread) : [],
    own ? [archiving, deleteItem([thread])] : [],
  ];
}

function agentItems(thread: ThreadSummary, anchor: Element): MenuItem[] {
  const others = handOvers(thread.id, thread.agent);
  return [
    {
      label: t("continue-with-other"),
      icon: Shuffle,
      disabled: others.length === 0 || thread.title === null,
      run: () => openMenu(anchor, t("continue-with-other"), others),
    },
    { label: t("show-log"), icon: ScrollText, run: () => showLog(thread) },
  ];
}

/** An item for each other agent that is there. */
export function handOvers(thread: ThreadId, own: string | null): MenuItem[] {
  const others = agents.survey?.agents.filter((it) => it.program && it !== agents.of(own)) ?? [];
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
  const [place, others] = [
    placeOf(tab.id),
    workspace.current.tabs.filter((it) => it.id !== tab.id),
  ];
  return [
    {
      label: t("select-in-threads"),
      icon: Locate,
      run: () => windows.ask("main", "revealThread", tab.id),
    },
    { label: t("tab-left"), icon: ArrowLeft, disabled: place === 0, run: () => shift(tab.id, -1) },
    {
      label: t("tab-right"),
      icon: ArrowRight,
      disabled: place === others.length,
      run: () => shift(tab.id, 1),
    },
    {
      label: t("close-others"),
      icon: CopyX,
      disabled: others.length === 0,
      run: () => close(...others),
    },
  ];
}

function moves(thread: ThreadSummary): MenuItem[] {
  if (thread.place === "terminal")
    return [
      { label: t("continue-in-chat"), icon: MessageSquare, run: () => continueInChat(thread) },
    ];
  if (thread.place === "shell" || !agents.of(thread.agent)?.terminal) return [];
  const run = async (): Promise<void> => {
    if (await mayEnd([thread]))
      await trust.before(thread.project, () =>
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
