// Tests which window serves a request, and how requests and replies cross between the two.

import { expect, test, vi } from "vitest";
import { openFakeWindow } from "../testing/fake-host";

const PAIRS = [{ label: "Page", value: "chat" }];

async function setUp(window: "main" | "chats", isSplit: boolean) {
  const host = openFakeWindow(window);
  host.accept("window.respond", "window.raise");
  const requests = host.hold("window.request");
  const { preferences } = await import("./preferences.svelte");
  const { windows } = await import("./windows.svelte");
  preferences.current.chat_window = isSplit;
  const handlers = { describePages: vi.fn(() => PAIRS), focusComposer: vi.fn() };
  windows.handlers = handlers;
  return { host, windows, handlers, requests };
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
    const { host, windows, handlers, requests } = await setUp(window, isSplit);

    void windows.request(target, "focusComposer", "a");
    await windows.raise(target);

    expect(handlers.focusComposer.mock.calls).toEqual(isLocal ? [["a"]] : []);
    expect(requests).toHaveLength(isLocal ? 0 : 1);
    expect(host.argsOf("window.raise")).toEqual(isLocal ? [] : [{ window: target }]);
  },
);

test("a request is served by the other window alone, and its reply comes back", async () => {
  const chats = await setUp("chats", true);
  const pages = chats.windows.request("main", "describePages");
  const [request] = chats.requests;

  const main = await setUp("main", true);
  await main.windows.handleRequest(7, request.args.message);
  const [{ id, answer }] = main.host.argsOf("window.respond");
  request.resolve(answer);

  expect([id, await pages]).toEqual([7, PAIRS]);
  expect(chats.handlers.describePages).not.toHaveBeenCalled();
});

test("a request to a window that never replies ends with undefined", async () => {
  const { windows, requests } = await setUp("chats", true);

  const pages = windows.request("main", "describePages");
  requests[0].resolve(null);

  expect(await pages).toBeUndefined();
});

test("a request that fails is still answered", async () => {
  const { host, windows, handlers } = await setUp("main", true);
  handlers.focusComposer.mockRejectedValue("broken");

  const served = windows.handleRequest(7, JSON.stringify({ name: "focusComposer", args: ["a"] }));

  await expect(served).rejects.toBe("broken");
  expect(host.argsOf("window.respond")).toEqual([{ id: 7, answer: "{}" }]);
});
