// What this window does when it is asked, by itself or by the other one.

import { pages } from "../model/page.svelte";
import { review } from "../model/review.svelte";
import { threadList } from "../model/threads.svelte";
import { type Requests, windows } from "../model/windows.svelte";
import { workspace } from "../model/workspace.svelte";
import { call } from "../ipc";
import { perform } from "./actions";
import { layout } from "./layout.svelte";
import { describePages } from "./pages";

function comeForward(): void {
  if (windows.split) void call("window.raise", { window: "main" });
}

export const requests: Requests = {
  describePages,
  written: () => workspace.written(),

  async openFile(path, line, heading) {
    comeForward();
    await workspace.files?.viewer.open(path, { line, heading });
  },

  perform(action) {
    comeForward();
    perform(action);
  },

  showPage(page) {
    comeForward();
    [pages.current, layout.front] = [page, "viewer"];
  },

  showChanges(thread, turn, path) {
    comeForward();
    [review.breadth, review.chosen] = ["turn", turn];
    layout.showSide("changes");
    if (path !== null)
      requests.showPage({ type: "diff", scope: { type: "turn", thread, turn }, path });
  },

  revealThread(thread) {
    comeForward();
    layout.showSide("threads");
    void threadList.search("");
    threadList.wanted = thread;
  },

  async showCard(thread, position) {
    await workspace.refresh();
    await (await workspace.load(thread)).showCard(position);
  },

  focusMessage(thread) {
    workspace.wantedMessageBox = thread;
  },

  async addToDraft(thread, text) {
    const chat = await workspace.load(thread);
    chat.type([chat.draft, text].filter(Boolean).join("\n\n"));
    workspace.wantedMessageBox = thread;
    await call("tab.select", { thread });
  },

  async showMessage(thread, position, words) {
    await (await workspace.load(thread)).show({ position, words });
  },
};
