// Tests the actions on tabs, and the prompts that they need.

import { expect, test } from "vitest";
import { advance, openFakeWindow } from "../../testing/fake-host";
import { tab, workspaceOf } from "../../testing/fixtures";

const TABS = [tab("a"), tab("b"), tab("c")];

async function setUp(selected = "a") {
  const host = openFakeWindow();
  host.accept("tab.select", "tab.close", "tab.move");
  const { prompts } = await import("../../kit/prompt.svelte");
  const { workspace } = await import("../../model/workspace.svelte");
  workspace.current = workspaceOf(TABS, { selected });
  return { host, prompts, ...(await import("./tab-actions")) };
}

test.for([
  ["a", 1, "b"],
  ["c", 1, "a"],
  ["a", -1, "c"],
] as const)("from tab %s, a step of %d selects %s", async ([selected, offset, thread]) => {
  const { host, selectTabBy } = await setUp(selected);

  await selectTabBy(offset);

  expect(host.argsOf("tab.select")).toEqual([{ thread }]);
});

test("the first tab can't move further left", async () => {
  const { host, moveTabBy } = await setUp();

  await moveTabBy("a", -1);
  await moveTabBy("b", 1);

  expect(host.argsOf("tab.move").map(({ to }) => to)).toEqual([0, 2]);
});

test("idle tabs close without a prompt", async () => {
  const { host, closeTabs } = await setUp();
  host.on("thread.is_busy", () => false);

  await closeTabs(TABS[0], TABS[2]);

  expect(host.argsOf("tab.close")).toEqual([{ thread: "a" }, { thread: "c" }]);
});

test.for([
  [null, 0],
  ["yes", 3],
] as const)("with one tab busy, the answer %s closes %d tabs", async ([answer, closed]) => {
  const { host, prompts, closeTabs } = await setUp();
  host.on("thread.is_busy", ({ thread }) => thread === "b");

  const closing = closeTabs(...TABS);
  await advance();
  expect(host.argsOf("tab.close")).toEqual([]);
  prompts.current.answer(answer);
  await closing;

  expect(host.argsOf("tab.close")).toHaveLength(closed);
});

test("Stop waits until the host has what was typed on a card", async () => {
  const { host, stopTurn } = await setUp();
  const { cardDrafts } = await import("../../model/card-drafts.svelte");
  const writes = host.hold("draft.set_card");
  host.accept("chat.stop");
  cardDrafts.set("a", 0, "instead", ["typed"]);

  const stopping = stopTurn("a");
  await advance();
  expect(host.argsOf("chat.stop")).toEqual([]);
  writes[0].resolve(null);
  await stopping;

  expect(host.argsOf("chat.stop")).toEqual([{ thread: "a" }]);
});

test("a thread of an untrusted project is selected once the user has accepted it", async () => {
  const { host, selectThread } = await setUp();
  const { trust } = await import("../../model/trust.svelte");
  host.fail("tab.select", "project-untrusted");
  host.on("project.list_untrusted", () => [{ id: "hook" }]);
  host.accept("project.trust");

  const selecting = selectThread(TABS[1]);
  await advance();
  host.accept("tab.select");
  trust.request.answer(true);
  await selecting;

  expect(host.argsOf("project.trust")).toEqual([{ project: 1, findings: ["hook"] }]);
  expect(host.orderOf("tab.select", "project.trust")).toEqual([
    "tab.select",
    "project.trust",
    "tab.select",
  ]);
});

test("a project whose folder is gone can be located, and any other error is thrown", async () => {
  const { host, prompts, selectThread } = await setUp();
  const { folderPicker } = await import("../folder-picker.svelte");
  host.fail("tab.select", "project-unavailable");
  host.accept("project.relocate");

  const selecting = selectThread(TABS[1]);
  await advance();
  prompts.current.answer("yes");
  await selecting;
  await folderPicker.request.onchoose("/moved");
  expect(host.argsOf("project.relocate")).toEqual([{ project: 1, path: "/moved" }]);

  host.fail("tab.select", "thread-missing");
  await expect(selectThread(TABS[1])).rejects.toMatchObject({ code: "thread-missing" });
});
