// Tests which chats a window loads, and when a tab's agent may start.

import { expect, test } from "vitest";
import type { Workspace } from "../ipc";
import { advance, openFakeWindow } from "../testing/fake-host";
import { PROJECT, serveEmptyProject, tab, workspaceOf } from "../testing/fixtures";

const LONG_MS = 10_000;

async function setUp(window: "main" | "chats" = "main") {
  const host = openFakeWindow(window);
  serveEmptyProject(host);
  const { workspace } = await import("./workspace.svelte");

  /** Makes the host report the tabs `ids`, and lets the window catch up. */
  async function report(ids: string[], overrides: Partial<Workspace> = {}) {
    host.on("workspace.get", () =>
      workspaceOf(
        ids.map((id) => tab(id)),
        overrides,
      ),
    );
    await workspace.refresh();
    await advance();
  }
  const startedAgents = () => host.argsOf("chat.start_agent").map(({ thread }) => thread);
  return { host, workspace, report, startedAgents };
}

test("a chat is loaded when its tab is first active, and dropped with its toasts when closed", async () => {
  const { host, workspace, report } = await setUp();
  const { toasts } = await import("../kit/toasts.svelte");

  await report(["a", "b", "c"]);
  await report(["a", "b", "c"], { selected: "b" });
  await report(["a", "b", "c"], { selected: "a" });
  expect(host.argsOf("thread.get")).toEqual([{ thread: "a" }, { thread: "b" }]);
  expect(workspace.chats.map((chat) => chat.isActive)).toEqual([true, false]);

  for (const chat of ["a", "b"]) toasts.add({ text: "refused", isError: true, chat });
  await report(["a", "c"]);
  expect(workspace.findChat("b")).toBeUndefined();
  expect(toasts.shown).toMatchObject([{ chat: "a" }]);
});

test("a tab that hasn't changed keeps its identity", async () => {
  const { host, workspace, report } = await setUp();
  await report(["a", "b"]);
  const [first] = workspace.current.tabs;

  host.on("workspace.get", () => workspaceOf([tab("a"), tab("b", { unread: true })]));
  await workspace.refresh();

  expect(workspace.current.tabs[0]).toBe(first);
  expect(workspace.current.tabs[1].unread).toBe(true);
});

test("a reply that a newer one has overtaken is dropped", async () => {
  const { host, workspace } = await setUp();
  const replies = host.hold("workspace.get");

  const refreshes = [workspace.refresh(), workspace.refresh()];
  replies[1].resolve(workspaceOf([tab("new")]));
  await advance();
  replies[0].resolve(workspaceOf([tab("old")]));
  await Promise.all(refreshes);

  expect(workspace.activeTab?.id).toBe("new");
});

test("neither a restored tab nor one that a link opened starts its agent", async () => {
  const { report, startedAgents } = await setUp();

  await report(["a"], { selection: 5 });
  await advance(LONG_MS);
  await report(["a", "b"], { selected: "b", selection: 6, by_link: true });
  await advance(LONG_MS);

  expect(startedAgents()).toEqual([]);
});

test("a new tab starts its agent at once", async () => {
  const { report, startedAgents } = await setUp();
  await report(["a"]);

  await report(["a", "b"], { selected: "b", selection: 1 });

  expect(startedAgents()).toEqual(["b"]);
});

test("stepping through tabs starts only the agent of the one where the user stops", async () => {
  const { workspace, report, startedAgents } = await setUp();
  await report(["a", "b", "c"]);

  await report(["a", "b", "c"], { selected: "b", selection: 1 });
  await advance(100);
  await report(["a", "b", "c"], { selected: "c", selection: 2 });
  expect(workspace.engagedTab).toBeNull();
  await advance(LONG_MS);

  expect(startedAgents()).toEqual(["c"]);
  expect(workspace.engagedTab).toBe("c");
});

test("a project keeps its files while another is active, unless its folder has moved", async () => {
  const { workspace, report } = await setUp();
  await report([]);
  const { files } = workspace;

  await report([], { project: { id: 2, name: "other", path: "/other" } });
  expect(workspace.files?.id).toBe(2);
  await report([]);
  expect(workspace.files).toBe(files);
  await report([], { project: { ...PROJECT, path: "/moved" } });
  expect(workspace.files?.root).toBe("/moved");
});

test.for([
  { window: "main", chats: 0, listings: 1 },
  { window: "chats", chats: 1, listings: 0 },
] as const)(
  "with two windows, $window loads only its own part",
  async ({ window, chats, listings }) => {
    const { host, workspace, report } = await setUp(window);
    const { preferences } = await import("./preferences.svelte");
    preferences.current.chat_window = true;

    await report(["a"]);

    expect(workspace.chats).toHaveLength(chats);
    expect(host.argsOf("folder.list")).toHaveLength(listings);
  },
);

test("flush waits until the host has a chat's draft", async () => {
  const { host, workspace, report } = await setUp();
  await report(["a"]);
  const writes = host.hold("draft.set");
  let flushed = false;

  workspace.activeChat?.setDraft("typed");
  void workspace.flush().then(() => (flushed = true));
  await advance();
  expect(flushed).toBe(false);

  writes[0].resolve(null);
  await advance();
  expect(flushed).toBe(true);
});
