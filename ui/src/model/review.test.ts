// Tests whose changes are reviewed, the cache of their records, and the undo request.

import { expect, test } from "vitest";
import type { RecordSummary } from "../ipc";
import { openFakeWindow } from "../testing/fake-host";
import { tab, workspaceOf } from "../testing/fixtures";

async function setUp() {
  const host = openFakeWindow();
  const { workspace } = await import("./workspace.svelte");
  return { host, workspace, ...(await import("./review.svelte")) };
}

test("a sub-agent's changes are its parent's, and a shell has none", async () => {
  const { workspace, review } = await setUp();
  const tabs = [tab("chat"), tab("child", { parent: "chat" }), tab("shell", { place: "shell" })];

  const reviewed = ["chat", "child", "shell", null].map((selected) => {
    workspace.current = workspaceOf(tabs, { selected });
    return review.thread;
  });

  expect(reviewed).toEqual(["chat", "chat", null, null]);
});

test("a thread's records are fetched once, until the version rises", async () => {
  const { host, review } = await setUp();
  host.on("change.list_records", () => []);

  await Promise.all([review.recordsOf("a"), review.recordsOf("a")]);
  review.version++;
  await Promise.all([review.recordsOf("a"), review.recordsOf("b"), review.recordsOf(null)]);

  expect(host.argsOf("change.list_records").map(({ thread }) => thread)).toEqual(["a", "a", "b"]);
});

test("a second undo request cancels the first, and an answer closes the dialog", async () => {
  const { review } = await setUp();
  const request = { reason: "undo", project: 1, thread: "a" } as const;

  const first = review.requestUndo({ ...request, records: [1] });
  const second = review.requestUndo({ ...request, records: [2] });
  expect(review.pendingUndo?.records).toEqual([2]);
  review.pendingUndo?.answer(true);

  expect(await Promise.all([first, second])).toEqual([false, true]);
  expect(review.pendingUndo).toBeNull();
});

test("a redo reverses only the turn's undos that still stand", async () => {
  const { reversalsOf } = await setUp();
  const records = [
    { id: 1, kind: "turn", standing: 0, reverses: [] },
    { id: 2, kind: "undo", standing: 0, reverses: [1] },
    { id: 3, kind: "undo", standing: 2, reverses: [9] },
    { id: 4, kind: "revert", standing: 1, reverses: [9, 1] },
  ] as RecordSummary[];

  expect(reversalsOf(1, records)).toEqual([4]);
});
