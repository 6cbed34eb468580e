// Checks that what belongs to one client or one device doesn't disturb another.

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { Host } from "../rig/host";
import { Scratch } from "../rig/scratch";
import { connectTwoDevices, Peer } from "./rig";

describe("a device", () => {
  test("has its own selected tab and project, which its windows share and a restart keeps", async () => {
    const scratch = new Scratch();
    const { host, desktop, phone, project, thread } = await connectTwoDevices(scratch);
    const secondWindow = await Peer.connect(host);
    const selection = async (peer: Peer) => {
      const { selected, project } = await peer.call("workspace.get", {});
      return [selected, project?.name];
    };

    const second = await desktop.call("chat.create", { project, agent: null });
    await phone.call("project.open", { path: scratch.inProject("docs") });
    const [third] = await selection(phone);

    expect(await selection(secondWindow)).toEqual([second, "storefront"]);
    const { tabs } = await desktop.call("workspace.get", {});
    expect(tabs.map((tab) => tab.id)).toEqual([thread, second, third]);
    await host.quit();
    const restarted = new Host(scratch);
    expect(await selection(await Peer.connect(restarted))).toEqual([second, "storefront"]);
    expect(await selection(await Peer.connect(restarted, phone.hello))).toEqual([third, "docs"]);
  });

  test("has its own eye, which a restart keeps", async () => {
    const scratch = new Scratch().reply({ say: "ok" });
    const { host, desktop, phone, thread } = await connectTwoDevices(scratch);
    const secondWindow = await Peer.connect(host, phone.hello);
    const preferences = { ...phone.welcome.preferences, share_view: false };
    const message = { thread, text: "hi", view: [{ label: "Page", value: "the cart" }] };

    await phone.call("preferences.set", { preferences });

    expect((await phone.call("chat.preview", message)).block).toBeNull();
    expect((await desktop.call("chat.preview", message)).block).toContain("the cart");
    await phone.call("chat.send", message);
    await expect.poll(scratch.hiddenBlocks).toEqual([""]);
    expect(secondWindow.eventsOf("preferences")).toEqual([{ type: "preferences", preferences }]);
    expect(desktop.eventsOf("preferences")).toEqual([]);
    await host.quit();
    const restarted = new Host(scratch);
    const eyeOf = async (device: string) =>
      (await restarted.newClient().connect({ device })).preferences.share_view;
    expect([await eyeOf("phone"), await eyeOf("desktop")]).toEqual([false, true]);
  });

  test("has its own preferences file, whose damage closes only its own eye", async () => {
    const scratch = new Scratch();
    const placement = { size: [900, 700], corner: null, maximized: false };
    const file = scratch.write("data/preferences.json", { zoom: 125, main_placement: placement });
    scratch.write("data/preferences-phone.json", '{"share_view": tr');
    const { desktop, phone } = await connectTwoDevices(scratch);

    const preferences = { ...desktop.welcome.preferences, theme: "dark" } as const;
    await desktop.call("preferences.set", { preferences });

    expect(phone.welcome.preferences.share_view).toBe(false);
    expect(phone.eventsOf("error")).toMatchObject([{ error: { code: "preferences-set-aside" } }]);
    expect(desktop.eventsOf("error")).toEqual([]);
    expect(JSON.parse(fs.readFileSync(file, "utf8"))).toMatchObject({
      share_view: true,
      theme: "dark",
      zoom: 125,
      main_placement: placement,
    });
  });

  test("gets one notification and its replies in its own language", async () => {
    const { host, desktop, phone, project, thread } = await connectTwoDevices(
      new Scratch().reply({ say: "ok" }),
    );
    const secondWindow = await Peer.connect(host);
    const preferences = { ...phone.welcome.preferences, language: "es" } as const;
    await phone.call("preferences.set", { preferences });

    await phone.call("chat.send", { thread, text: "hi", view: null });

    await expect.poll(() => phone.client.notified).toEqual(["El agente ha terminado."]);
    expect(desktop.client.notified).toEqual(["The agent has finished."]);
    const threads = [await desktop.call("chat.create", { project, agent: null })];
    expect(secondWindow.client.notified).toEqual([]);
    expect((await desktop.call("thread.plan_delete", { threads })).titles).toEqual(["Agent Chat"]);
    expect((await phone.call("thread.plan_delete", { threads })).titles).toEqual([
      "Chat con agente",
    ]);
  });

  test("passes a request between its windows, and ends one whose window goes", async () => {
    const { host, desktop, phone } = await connectTwoDevices(new Scratch());
    expect(await desktop.call("window.request", { message: "anyone?" })).toBeNull();
    const chats = await Peer.connect(host);

    const answered = desktop.call("window.request", { message: "flush" });
    await expect.poll(() => chats.eventsOf("window-request")).toMatchObject([{ message: "flush" }]);
    const [{ id }] = chats.eventsOf("window-request");
    await phone.call("window.respond", { id, answer: "from another device" });
    await chats.call("window.respond", { id, answer: "done" });
    expect(await answered).toBe("done");

    const abandoned = desktop.call("window.request", { message: "again" });
    await expect.poll(() => chats.eventsOf("window-request")).toHaveLength(2);
    await chats.disconnect();
    expect(await abandoned).toBeNull();
    expect([desktop, phone].flatMap((peer) => peer.eventsOf("window-request"))).toEqual([]);
  });
});

describe("a client", () => {
  test("silences the thread that it watches until it disconnects, whatever others watch", async () => {
    const { desktop, phone, thread } = await connectTwoDevices(new Scratch().reply({ say: "ok" }));
    async function runTurn(): Promise<void> {
      await desktop.call("chat.send", { thread, text: "hi", view: null });
      const activity = async () => (await desktop.call("thread.get", { thread })).state.activity;
      await expect.poll(activity).toBe("idle");
    }
    await phone.call("thread.watch", { thread });
    await desktop.call("thread.watch", { thread: null });

    await runTurn();
    expect(desktop.client.notified).toEqual([]);
    await phone.disconnect();
    await runTurn();
    await expect.poll(() => desktop.client.notified).toHaveLength(1);
  });

  test("has its own searches and its own index of paths", async () => {
    const scratch = new Scratch();
    const names = Array.from({ length: 200 }, (_, index) => `many/${index}.txt`);
    for (const name of names) scratch.write(scratch.inProject(name), "zebra");
    scratch.write(scratch.inProject("one.txt"), "okapi");
    const { desktop, phone, project } = await connectTwoDevices(scratch);
    const search = (peer: Peer, query: string) =>
      peer.call("search.start", { project, search: 1, query, regex: false });
    const found = (peer: Peer) =>
      peer.eventsOf("matches").flatMap((event) => event.files.map((file) => file.path));

    await Promise.all([search(desktop, "zebra"), search(phone, "okapi")]);
    expect([found(desktop).toSorted(), found(phone)]).toEqual([names.toSorted(), ["one.txt"]]);

    await Promise.all([desktop.call("search.index", { project }), phone.call("search.cancel", {})]);
    const paths = async (peer: Peer) =>
      (await peer.call("search.paths", { project, query: "one.txt" })).paths;
    expect(await paths(desktop)).not.toEqual([]);
    expect(await paths(phone)).toEqual([]);
  });

  test("hears only of the folders that it watches", async () => {
    const scratch = new Scratch();
    const { desktop, phone, project } = await connectTwoDevices(scratch);
    const relisted = (peer: Peer) => new Set(peer.eventsOf("files").flatMap((it) => it.relist));
    await desktop.call("folder.watch", { project, folders: ["docs"] });
    await phone.call("folder.watch", { project, folders: ["src"] });

    scratch.write(scratch.inProject("docs/new.md"), "");
    await expect.poll(() => relisted(desktop)).toEqual(new Set(["docs"]));
    scratch.write(scratch.inProject("src/new.ts"), "");

    await expect.poll(() => relisted(phone)).toEqual(new Set(["src"]));
    expect(relisted(desktop)).toEqual(new Set(["docs"]));
  });

  test.skipIf(process.platform !== "linux")(
    "gives its watch back when it disconnects",
    async () => {
      const { host, phone, project } = await connectTwoDevices(new Scratch());
      const folder = `/proc/${host.pid}/fdinfo`;
      const watches = () =>
        fs
          .readdirSync(folder)
          .filter((fd) => fs.readFileSync(`${folder}/${fd}`, "utf8").includes("inotify wd"));
      await phone.call("folder.watch", { project, folders: ["src"] });
      await expect.poll(watches).toHaveLength(1);

      await phone.disconnect();

      await expect.poll(watches).toEqual([]);
    },
  );
});

describe.skipIf(process.platform === "win32")("a client's git job", () => {
  /** A repository with one change, and a shell line that prints "waiting" and waits for the file `gate`. */
  async function setUp() {
    const scratch = new Scratch().commit();
    const wait = `echo waiting; until [ -e '${scratch.root}/gate' ]; do /bin/sleep 0.02; done`;
    scratch.write(scratch.inProject(".git/hooks/pre-commit"), `#!/bin/sh\n${wait}`, 0o755);
    scratch.write(scratch.inProject("README.md"), "changed");
    const clients = await connectTwoDevices(scratch);
    const { desktop, project } = clients;
    const hooks = await desktop.call("git.list_untrusted_hooks", {
      project,
      job: { type: "commit" },
    });
    await desktop.call("git.trust_hooks", { project, hooks: hooks.map((hook) => hook.id) });
    const commit = { project, job: 1, paths: ["README.md"], message: "Second" };
    return { ...clients, scratch, wait, commit };
  }

  test("prints only to that client, and only that client cancels it", async () => {
    const { scratch, desktop, phone, commit } = await setUp();

    const cancelled = phone.call("git.commit", commit).catch((error) => error);
    await expect.poll(() => phone.output()).toContain("waiting");
    await phone.call("git.cancel", {});
    expect(await cancelled).toMatchObject({ code: "cancelled" });
    expect(desktop.output()).toBe("");

    const committed = desktop.call("git.commit", commit);
    await expect.poll(() => desktop.output()).toContain("waiting");
    await phone.call("git.cancel", {});
    scratch.write("gate", "");
    await committed;
    expect(scratch.git("log -1 --format=%s")).toBe("Second\n");
  });

  test("that is a commit goes on when the client disconnects", async () => {
    const { scratch, phone, commit } = await setUp();
    const committed = phone.call("git.commit", commit);
    await expect.poll(() => phone.output()).toContain("waiting");

    await phone.disconnect();
    scratch.write("gate", "");

    await committed;
    expect(scratch.git("log -1 --format=%s")).toBe("Second\n");
  });

  test("that sets a worktree up goes on when the client disconnects", async () => {
    const { scratch, phone, project, wait } = await setUp();
    const worktree = { base: "main", branch: "fix", setup: wait };
    const added = phone.call("worktree.add", { project, job: 1, new: worktree, thread: null });
    await expect.poll(() => phone.output()).toMatch(/^waiting$/m);

    await phone.disconnect();
    scratch.write("gate", "");

    await expect(added).resolves.toBeNull();
  });

  test("opens diffs that no other client can page through", async () => {
    const { desktop, phone, project } = await setUp();
    const scope = { type: "uncommitted", project, thread: null } as const;
    const layout = { side_by_side: false, whole: false };

    const { id, rows } = await desktop.call("diff.open", { scope, path: "README.md", layout });

    const page = { diff: id, layout, page: 0 } as const;
    expect(await desktop.call("diff.rows", page)).toEqual(rows);
    await expect(phone.call("diff.rows", page)).rejects.toMatchObject({ code: "diff-gone" });
  });
});
