// Tests that each kind of event reaches the part of the UI that handles it.

import { expect, test, vi } from "vitest";
import { advance, FRAME_MS, openFakeWindow } from "../testing/fake-host";
import { PROJECT, reply, serveEmptyProject, tab, workspaceOf } from "../testing/fixtures";

// The table of actions imports every icon, which takes long to compile.
vi.mock("./actions", () => ({ runAction: vi.fn() }));

/** Opens a window with the tabs "a", which is active, and "b", which has never been. */
async function setUp(window: "main" | "chats" = "main", languageSettled = Promise.resolve()) {
  const host = openFakeWindow(window);
  serveEmptyProject(host);
  host.on("workspace.get", () => workspaceOf([tab("a"), tab("b")]));
  const { toasts } = await import("../kit/toasts.svelte");
  const { preferences } = await import("../model/preferences.svelte");
  const { workspace } = await import("../model/workspace.svelte");
  const { createEventRouter } = await import("./event-router");
  preferences.current.chat_window = window === "chats";
  const route = createEventRouter(languageSettled);
  route({ type: "workspace" });
  await advance();
  return { host, route, preferences, toasts, workspace };
}

test("a thread's changes and its terminal's output go to its chat alone", async () => {
  const { route, workspace } = await setUp();
  const onOutput = vi.fn();
  workspace.activeChat.onTerminalOutput = onOutput;

  for (const thread of ["b", "a"]) {
    const change = { type: "put", position: 0, entry: reply(thread) } as const;
    route({ type: "thread", thread, seq: 1, change });
    route({ type: "terminal", thread, base64: thread, end: 1 });
  }
  await advance(FRAME_MS);

  expect(workspace.activeChat.entries).toEqual([reply("a")]);
  expect(onOutput.mock.calls).toMatchObject([[{ base64: "a" }]]);
});

test.for([
  { window: "main", project: PROJECT.id, listings: 1 },
  { window: "main", project: 99, listings: 0 },
  { window: "chats", project: PROJECT.id, listings: 0 },
] as const)(
  "changed files of project $project make $window list $listings folders",
  async ({ window, project, listings }) => {
    const { host, route } = await setUp(window);
    const before = host.argsOf("folder.list").length;

    route({ type: "files", project, relist: [""] });
    await advance();

    expect(host.argsOf("folder.list")).toHaveLength(before + listings);
  },
);

test("a search's matches and its end go to the project's search", async () => {
  const { host, route, workspace } = await setUp();
  const starts = host.hold("search.start");
  const files = [{ path: "cart.ts", lines: [] }];
  workspace.files.search.set({ mode: "contents", query: "cart" });
  await advance(1000);

  route({ type: "matches", search: starts[0].args.search, files });
  route({ type: "searched", search: starts[0].args.search, truncated: true });

  expect(workspace.files.search).toMatchObject({ matches: files, status: "truncated" });
});

test("changes make the review stale and reload the files", async () => {
  const { host, route } = await setUp();
  const { review } = await import("../model/review.svelte");

  route({ type: "changes" });
  await advance();

  expect(review.version).toBe(1);
  expect(host.argsOf("folder.list")).toHaveLength(2);
});

test("a deleted thread's page closes, and its last announcement is cleared", async () => {
  const { route, toasts } = await setUp();
  const { pages } = await import("../model/pages.svelte");
  pages.current = { type: "diff", scope: { type: "thread", thread: "a" }, path: "cart.ts" };
  toasts.announcement = { text: "a reply" };

  route({ type: "deleted", threads: ["b"] });
  expect(pages.current).not.toBeNull();
  route({ type: "deleted", threads: ["a"] });

  expect(pages.current).toBeNull();
  expect(toasts.announcement.text).toBe("");
});

test("approvals, agents and preferences follow their events", async () => {
  const { host, route, preferences } = await setUp();
  const { agents } = await import("../model/agents.svelte");
  const { approvals } = await import("../model/approvals.svelte");
  const standings = { mine: { introduction: null, work: null, error: null } };
  host.on("card.list_waiting", () => [{ id: 3 }]);
  host.on("sandbox.list_requests", () => [{ request: { id: 4 } }]);

  route({ type: "approvals" });
  route({ type: "agents", standings });
  route({ type: "preferences", preferences: { ...preferences.current, zoom: 150 } });
  await advance();

  expect(approvals.waiting).toEqual([{ id: 3 }]);
  expect(approvals.count).toBe(2);
  expect(agents.states).toEqual(standings);
  expect(preferences.current.zoom).toBe(150);
});

test("git's output goes to the job that this window runs", async () => {
  const { route } = await setUp();
  const { gitJob } = await import("../model/git-job.svelte");

  await gitJob.run(async (job) => {
    route({ type: "output", job, text: "ours" });
    route({ type: "output", job: job + 1, text: "theirs" });
  });

  expect(gitJob.output).toBe("ours");
});

test("a menu's action, an outside drag and the other window's request are passed on", async () => {
  const { route } = await setUp();
  const { runAction } = await import("./actions");
  const { drag } = await import("../kit/drag.svelte");
  const { windows } = await import("../model/windows.svelte");
  const handleExternal = vi.spyOn(drag, "handleExternal").mockReturnValue();
  const handleRequest = vi.spyOn(windows, "handleRequest").mockResolvedValue();

  route({ type: "action", id: "new-chat" });
  route({ type: "dragging", at: [1, 2], dropped: ["/photo.png"] });
  route({ type: "window-request", id: 7, message: "{}" });

  expect(runAction).toHaveBeenCalledWith("new-chat");
  expect(handleExternal).toHaveBeenCalledWith([1, 2], ["/photo.png"]);
  expect(handleRequest).toHaveBeenCalledWith(7, "{}");
});

test.for([
  ["main", "app.quit"],
  ["chats", "preferences.set"],
] as const)("closing the %s window calls %s", async ([window, command]) => {
  const { host, route } = await setUp(window);
  host.accept("app.quit", "preferences.set");
  host.on("thread.is_saved", () => true);

  route({ type: "closing" });
  await advance();

  expect(host.orderOf("app.quit", "preferences.set")).toEqual([command]);
});

test.for([
  [false, "added-to-context"],
  [true, "added-to-terminal"],
] as const)("a path added with to_terminal %s is confirmed by %s", async ([to_terminal, text]) => {
  const { route, toasts } = await setUp();

  route({ type: "added", project: PROJECT, path: "cart.ts", to_terminal });

  expect(toasts.shown).toMatchObject([{ text }]);
});

test("the host's own error waits for the language", async () => {
  const language = Promise.withResolvers<undefined>();
  const { route, toasts } = await setUp("main", language.promise);

  route({ type: "error", error: { code: "link-invalid", args: {} } });
  await advance();
  expect(toasts.shown).toEqual([]);

  language.resolve(undefined);
  await advance();
  expect(toasts.shown).toMatchObject([{ text: "error-link-invalid", isError: true }]);
});

test("what another window types on a card arrives although the card's chat isn't loaded", async () => {
  const { route } = await setUp();
  const { cardDrafts } = await import("../model/card-drafts.svelte");
  const fields = { name: ["typed elsewhere"] };

  route({
    type: "thread",
    thread: "b",
    seq: 9,
    change: { type: "card-draft", position: 3, fields, client: 99 },
  });

  expect(cardDrafts.get("b", 3, "name")).toEqual(["typed elsewhere"]);
});
