// Checks what the host refuses: a bad handshake, a call before one, and a command out of scope.

import fs from "node:fs";
import { expect, test } from "vitest";
import { type CommandScope, PROTOCOL_VERSION } from "../../ui/src/ipc/generated";
import { Host } from "../rig/host";
import { Scratch } from "../rig/scratch";
import { connectTwoDevices, Peer, textsOf } from "./rig";

test("a call needs a handshake, and another version is refused by its number", async () => {
  const client = new Host(new Scratch()).newClient();
  const list = () => client.call("thread.list", {});
  await expect(list()).rejects.toMatchObject({ code: "handshake-missing" });

  const newer = { version: PROTOCOL_VERSION + 1, scopes: ["a-later-scope" as CommandScope] };
  await expect(client.connect(newer)).rejects.toEqual({
    code: "version-mismatch",
    args: { client: PROTOCOL_VERSION + 1, host: PROTOCOL_VERSION },
  });
  await expect(list()).rejects.toMatchObject({ code: "handshake-missing" });

  await client.connect();
  expect(await list()).toEqual([]);
});

test("a device's id must be fit for a file's name, and a line that is no frame ends nothing", async () => {
  const host = new Host(new Scratch());

  for (const device of ["", "../outside", "Phone", "a".repeat(65)]) {
    const connected = host.newClient().connect({ device });
    await expect(connected).rejects.toMatchObject({ code: "device-invalid" });
  }
  host.writeLine("not JSON");

  expect(await host.call("thread.list", {})).toEqual([]);
  expect(host.refusals).toMatchObject([{ code: "bad-request" }]);
});

test("a client can do only what its scopes allow, and hears only what they cover", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const { host, desktop, project, thread } = await connectTwoDevices(scratch);
  const reader = await Peer.connect(host, { device: "reader", scopes: ["read"] });
  const filesOnly = await Peer.connect(host, { device: "files", scopes: ["files"] });
  const entries = await reader.follow(thread);
  const file = { project, folder: "", name: "new.txt", kind: "file" } as const;

  const refusals = await Promise.all(
    [
      reader.call("chat.send", { thread, text: "from the reader", view: null }),
      reader.call("card.decide", { thread, position: 0, decision: { type: "allow" } }),
      reader.call("file.create", file),
      reader.call("terminal.create", { project, agent: null }),
      reader.call("app.quit", {}),
      filesOnly.call("thread.get", { thread }),
    ].map((call) => call.catch((error) => error)),
  );
  await desktop.call("chat.send", { thread, text: "from the desktop", view: null });

  expect(refusals).toMatchObject(
    ["chat", "approve", "files", "admin", "window", "read"].map((scope) => ({
      code: "command-forbidden",
      args: { scope },
    })),
  );
  await expect.poll(() => textsOf(entries())).toEqual(["from the desktop", "ok"]);
  await expect.poll(() => reader.client.notified).toHaveLength(1);
  expect(fs.existsSync(scratch.inProject("new.txt"))).toBe(false);
  expect(await filesOnly.call("file.create", file)).toBe("new.txt");
  expect([filesOnly.events, filesOnly.client.notified]).toEqual([[], []]);
});

test("a reader neither opens a closed tab nor silences a thread for others", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const { host, desktop, thread } = await connectTwoDevices(scratch);
  const reader = await Peer.connect(host, { device: "reader", scopes: ["read"] });

  await reader.call("tab.select", { thread });
  await reader.call("thread.watch", { thread });
  await desktop.call("chat.send", { thread, text: "go", view: null });
  await expect.poll(() => desktop.client.notified).toHaveLength(1);
  await desktop.call("tab.close", { thread });

  await expect(reader.call("tab.select", { thread })).rejects.toMatchObject({
    code: "command-forbidden",
    args: { scope: "chat" },
  });
});

test.skipIf(process.platform === "win32")(
  "a client that may not use terminals adds a chip where another would paste the path",
  async () => {
    const { host, desktop, project } = await connectTwoDevices(new Scratch());
    const chatter = await Peer.connect(host, { device: "desktop", scopes: ["read", "chat"] });
    const terminal = await desktop.call("terminal.create", { project, agent: null });
    await desktop.call("terminal.follow", { thread: terminal, start: { columns: 80, rows: 24 } });
    const chip = { project, path: "README.md", kind: "file" } as const;

    await desktop.call("chip.add", chip);
    await chatter.call("chip.add", chip);

    await expect
      .poll(() => desktop.eventsOf("added"))
      .toMatchObject([{ to_terminal: true }, { to_terminal: false }]);
  },
);
