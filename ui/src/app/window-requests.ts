// Serves the requests that this window gets, from itself or from the other window.

import { call } from "../ipc";
import { pages } from "../model/pages.svelte";
import { review } from "../model/review.svelte";
import { threadList } from "../model/thread-list.svelte";
import { type WindowRequests, windows } from "../model/windows.svelte";
import { workspace } from "../model/workspace.svelte";
import { runAction } from "./actions";
import { describePages } from "./describe-pages";
import { layout } from "./layout.svelte";

function raiseMainWindow(): void {
  if (windows.isSplit) void call("window.raise", { window: "main" });
}

export const windowRequests: WindowRequests = {
  describePages,
  flush: () => workspace.flush(),

  async openFile(path, line, heading) {
    raiseMainWindow();
    await workspace.files?.viewer.open(path, { line, heading });
  },

  perform(action) {
    raiseMainWindow();
    runAction(action);
  },

  showPage(page) {
    raiseMainWindow();
    pages.current = page;
    layout.activePane = "viewer";
  },

  showChanges(thread, turn, path) {
    raiseMainWindow();
    review.scopeType = "turn";
    review.chosenTurn = turn;
    layout.showSidePane("changes");
    if (path !== null)
      windowRequests.showPage({ type: "diff", scope: { type: "turn", thread, turn }, path });
  },

  revealThread(thread) {
    raiseMainWindow();
    layout.showSidePane("threads");
    void threadList.search("");
    threadList.threadToReveal = thread;
  },

  async showCard(thread, position) {
    await workspace.refresh();
    const chat = await workspace.loadChat(thread);
    await chat.showCard(position);
  },

  async showNetworkCard(thread) {
    await workspace.refresh();
    const chat = await workspace.loadChat(thread);
    chat.scrollToEndRequests++;
    chat.networkCardToFocus = true;
  },

  focusComposer(thread) {
    workspace.composerToFocus = thread;
  },

  async addToDraft(thread, text) {
    const chat = await workspace.loadChat(thread);
    chat.setDraft([chat.draft, text].filter(Boolean).join("\n\n"));
    workspace.composerToFocus = thread;
    await call("tab.select", { thread });
  },

  async showMessage(thread, position, searchText) {
    const chat = await workspace.loadChat(thread);
    await chat.scrollTo({ position, searchText });
  },
};
