// Checks what all clients share: a thread's transcript, its drafts and its cards.

import { expect, test } from "vitest";
import { Host } from "../rig/host";
import { Scratch } from "../rig/scratch";
import { connectTwoDevices, textsOf } from "./rig";

const ASK = {
  ask: {
    call: { toolCallId: "t", title: "Edit .env", kind: "edit" },
    allowed: [{ say: "allowed" }],
    denied: [{ say: "denied" }],
  },
};

test("a client that drops out in mid-turn catches up, with nothing lost or repeated", async () => {
  const scratch = new Scratch();
  const gate = (name: string) => ({ await_file: `${scratch.root}/${name}` });
  const words = Array.from({ length: 60 }, (_, index) => `word${index}`).join(" ");
  scratch.reply(
    { say: "before " },
    gate("gone"),
    { say: "meanwhile " },
    gate("back"),
    { stream: words },
    gate("loaded"),
    { say: " after" },
  );
  const { desktop, phone, thread } = await connectTwoDevices(scratch);
  const onDesktop = await desktop.follow(thread);
  const beforeDrop = await phone.follow(thread);

  // The client that drops out is the one that began the turn.
  await phone.call("chat.send", { thread, text: "go", view: null });
  await expect.poll(() => textsOf(beforeDrop())).toEqual(["go", "before "]);
  await phone.disconnect();
  const received = phone.events.length;
  scratch.write("gone", "");
  await expect.poll(() => textsOf(onDesktop())).toEqual(["go", "before meanwhile "]);
  expect(phone.events).toHaveLength(received);

  scratch.write("back", "");
  await expect.poll(() => textsOf(onDesktop())[1]).toContain("word1");
  await phone.reconnect();
  const onPhone = await phone.follow(thread);
  scratch.write("loaded", "");

  const activity = async () => (await phone.call("thread.get", { thread })).state.activity;
  await expect.poll(activity).toBe("idle");
  const { entries } = (await phone.call("thread.get", { thread })).page;
  expect(textsOf(entries)).toEqual(["go", `before meanwhile ${words} after`]);
  expect([onPhone(), onDesktop()]).toEqual([entries, entries]);
  expect(scratch.messages()).toEqual(["go"]);
});

test("a draft reaches both clients with its author, and sending it clears it for both", async () => {
  const { desktop, phone, thread } = await connectTwoDevices(new Scratch().reply({ say: "ok" }));

  await desktop.call("draft.set", { thread, text: "hello" });
  expect((await phone.call("thread.get", { thread })).draft).toBe("hello");
  await phone.call("chat.send", { thread, text: "hello", view: null });

  expect(desktop.welcome.client).not.toBe(phone.welcome.client);
  for (const peer of [desktop, phone]) {
    await expect
      .poll(() => peer.changesOf("draft"))
      .toEqual([
        { type: "draft", text: "hello", client: desktop.welcome.client },
        { type: "draft", text: "", client: phone.welcome.client },
      ]);
  }
});

test("a card and its draft reach both clients, and one's answer settles it for the other", async () => {
  const scratch = new Scratch().reply(ASK);
  const { desktop, phone, thread } = await connectTwoDevices(scratch);
  const onDesktop = await desktop.follow(thread);
  const onPhone = await phone.follow(thread);
  const waiting = { call: { state: "asking" } };
  await desktop.call("chat.send", { thread, text: "go", view: null });
  await expect.poll(() => [onDesktop()[1], onPhone()[1]]).toMatchObject([waiting, waiting]);

  const fields = { instead: ["not that file"] };
  await phone.call("draft.set_card", { thread, position: 1, fields });
  await expect
    .poll(() => desktop.changesOf("card-draft"))
    .toEqual([{ type: "card-draft", position: 1, fields, client: phone.welcome.client }]);

  const refreshes = desktop.eventsOf("approvals").length;
  const deny = { type: "deny", instead: null } as const;
  await phone.call("card.decide", { thread, position: 1, decision: deny });

  await expect.poll(() => textsOf(onDesktop())).toEqual(["go", "denied"]);
  expect(onDesktop()[1]).not.toMatchObject(waiting);
  expect(desktop.eventsOf("approvals").length).toBeGreaterThan(refreshes);
  expect(await desktop.call("card.list_waiting", {})).toEqual([]);
  await expect(
    desktop.call("card.decide", { thread, position: 1, decision: { type: "allow" } }),
  ).rejects.toMatchObject({ code: "approval-gone" });
});

test("a thread that one client deletes leaves the other's screen", async () => {
  const { desktop, phone, thread } = await connectTwoDevices(new Scratch());
  await phone.call("tab.select", { thread });

  await desktop.call("thread.delete", { threads: [thread] });

  expect(phone.eventsOf("deleted")).toEqual([{ type: "deleted", threads: [thread] }]);
  expect(await phone.call("workspace.get", {})).toMatchObject({ tabs: [], selected: null });
});

test("a draft that is set just before the input closes is kept", async () => {
  const scratch = new Scratch();
  const { host, phone, thread } = await connectTwoDevices(scratch);

  void phone.call("draft.set", { thread, text: "last words" });
  await host.quit();

  expect((await new Host(scratch).call("thread.get", { thread })).draft).toBe("last words");
});
