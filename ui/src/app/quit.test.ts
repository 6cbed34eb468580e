// Tests when quitting asks first.

import { expect, test } from "vitest";
import { advance, openFakeWindow } from "../testing/fake-host";
import { processInfo, tab, workspaceOf } from "../testing/fixtures";

async function setUp(busy: string[], unsaved: string[]) {
  const host = openFakeWindow();
  host.accept("app.quit", "window.keep_open", "window.raise");
  host.on("thread.is_busy", ({ thread }) => busy.includes(thread));
  host.on("thread.is_saved", ({ thread }) => !unsaved.includes(thread));
  const { prompts } = await import("../kit/prompt.svelte");
  const { workspace } = await import("../model/workspace.svelte");
  const tabs = [
    tab("idle"),
    tab("turn", { activity: "working" }),
    tab("shell", { place: "shell" }),
  ];
  workspace.current = workspaceOf(tabs);
  return { host, prompts, ...(await import("./quit")) };
}

test("a stored activity that the host doesn't confirm asks nothing", async () => {
  const { host, quit } = await setUp([], []);

  await quit();

  expect(host.orderOf("window.keep_open", "app.quit")).toEqual(["app.quit"]);
});

test("processes that still run are named, also when no tab works", async () => {
  const { host, prompts, quit } = await setUp([], []);
  const { processes } = await import("../model/processes/processes.svelte");
  processes.all = [processInfo("vite"), processInfo("make", { state: { type: "stopped" } })];

  const quitting = quit();
  await advance();
  expect(prompts.current).toMatchObject({ title: "quit-processes-title", detail: "vite" });
  prompts.current.answer(null);
  await quitting;

  expect(host.argsOf("app.quit")).toEqual([]);
});

test.for([
  [null, 0],
  ["yes", 1],
] as const)(
  "running tabs are named and then unsaved ones, where %s quits %d times",
  async ([answer, quits]) => {
    const { host, prompts, quit } = await setUp(["turn", "shell"], ["idle"]);

    const quitting = quit();
    await advance();
    expect(prompts.current).toMatchObject({ title: "quit-busy-title", detail: "turn\nshell" });
    prompts.current.answer("yes");
    await advance();
    expect(prompts.current).toMatchObject({ title: "quit-unsaved-title", detail: "idle" });
    prompts.current.answer(answer);
    await quitting;

    expect(host.argsOf("app.quit")).toHaveLength(quits);
  },
);
