// Tests which window serves a request, and how requests and replies cross between the two.

import { expect, test, vi } from "vitest";
import { advance, openFakeWindow } from "../testing/fake-core";

const PAIRS = [{ label: "Page", value: "chat" }];

async function setUp(window: "main" | "chats", isSplit: boolean) {
  const core = openFakeWindow(window);
  core.accept("window.relay", "window.raise");
  const { preferences } = await import("./preferences.svelte");
  const { windows } = await import("./windows.svelte");
  preferences.current.chat_window = isSplit;
  const handlers = { describePages: vi.fn(() => PAIRS), focusComposer: vi.fn() };
  windows.handlers = handlers;
  const relayed = () => core.argsOf("window.relay").map(({ message }) => message);
  return { core, windows, handlers, relayed };
}

test.for([
  { window: "main", isSplit: false, target: "main", isLocal: true },
  { window: "main", isSplit: false, target: "chats", isLocal: true },
  { window: "main", isSplit: true, target: "main", isLocal: true },
  { window: "main", isSplit: true, target: "chats", isLocal: false },
  { window: "chats", isSplit: true, target: "main", isLocal: false },
  { window: "chats", isSplit: true, target: "chats", isLocal: true },
] as const)(
  "in $window, split $isSplit, $target is local: $isLocal",
  async ({ window, isSplit, target, isLocal }) => {
    const { core, windows, handlers, relayed } = await setUp(window, isSplit);

    void windows.request(target, "focusComposer", "a");
    await windows.raise(target);

    expect(handlers.focusComposer.mock.calls).toEqual(isLocal ? [["a"]] : []);
    expect(relayed()).toHaveLength(isLocal ? 0 : 1);
    expect(core.argsOf("window.raise")).toEqual(isLocal ? [] : [{ window: target }]);
  },
);

test("a request is served by the other window alone, and its reply comes back", async () => {
  const chats = await setUp("chats", true);
  const pages = chats.windows.request("main", "describePages");
  const [request] = chats.relayed();
  await chats.windows.handleRelayed(request);

  const main = await setUp("main", true);
  await main.windows.handleRelayed(request);
  await chats.windows.handleRelayed(main.relayed()[0]);

  expect(await pages).toEqual(PAIRS);
  expect(chats.handlers.describePages).not.toHaveBeenCalled();
});

test("a request to a window that never replies ends with undefined", async () => {
  const { windows } = await setUp("chats", true);

  const pages = windows.request("main", "describePages");
  await advance(10_000);

  expect(await pages).toBeUndefined();
});
