// Checks the app on a disk that is really full, or really read-only.

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Desktop, ENTER, eventually, runCommandLine } from "../rig/desktop";
import { Disk } from "../rig/disk";
import { Host } from "../rig/host";
import { Chat } from "../rig/published-chat";
import { Scratch } from "../rig/scratch";

const FULL = /can’t read or save its data: database or disk is full/;

describe.skipIf(!Disk.isSupported)("with a mount namespace", () => {
  test("a disk that fills in mid-turn is reported, all text can be copied, and it is saved later", async () => {
    const scratch = new Scratch();
    const gate = `${scratch.root}/gate`;
    scratch.reply({ say: "First half" }, { await_file: gate }, { say: ", second half" });
    const disk = await Disk.mountOver(scratch, scratch.data);
    const app = await Window.open(scratch);
    await app.send("hi");
    await expect.poll(app.conversation).toContain("First half");

    disk.fill();
    scratch.write(gate, "");
    await app.page.getByText(FULL).first().waitFor();
    await app.get("button", "Stop").waitFor({ state: "detached" });
    await app.send("my next thought");
    await expect.poll(app.draft).toBe("my next thought");
    const [{ id: thread }] = (await app.host.call("workspace.get", {})).tabs;
    await expect(app.host.call("tab.close", { thread })).rejects.toMatchObject({
      code: "storage-failed",
    });
    const draft = async () => (await app.host.call("thread.get", { thread })).draft;
    await expect.poll(draft).toBe("my next thought");
    await app.page.reload();
    await app.get("button", "Copy the reply").click();
    await expect.poll(app.clipboard).toBe("First half, second half");
    expect(await app.draft()).toBe("my next thought");
    await app.page.keyboard.press("Control+q");
    await expect.poll(() => app.get("dialog").innerText()).toMatch(/lose what isn’t saved[^]*hi/);
    await app.get("button", "Cancel").click();
    expect(app.asked.has("app.quit")).toBe(false);

    disk.free();
    const exported = () => runCommandLine(scratch, ["export", thread, "--data-dir", scratch.data]);
    await expect.poll(() => exported().stdout).toContain("First half, second half");
    await app.host.kill();
    const view = await new Host(scratch).call("thread.get", { thread });
    expect([view.draft, view.state.activity]).toEqual(["my next thought", "idle"]);
    expect(scratch.messages()).toEqual(["hi"]);
  });

  test.for([
    ["full", "quit"],
    ["full", "kill"],
    ["read-only", "quit"],
    ["read-only", "kill"],
  ] as const)(
    "on a %s disk, after a %s, the host starts and the chats can be read",
    async ([fault, end]) => {
      const scratch = new Scratch().reply({ say: "An answer" });
      const disk = await Disk.mountOver(scratch, scratch.data);
      const chat = await Chat.open(scratch);
      await chat.ask("hi");
      await chat.host[end]();
      // The last process that closes the database removes its write-ahead log.
      if (end === "quit") runCommandLine(scratch, ["threads", "--data-dir", scratch.data]);
      expect(fs.existsSync(`${disk.path}/sightline.db-wal`)).toBe(end === "kill");
      if (fault === "full") disk.fill();
      else disk.remount("ro");

      chat.host = new Host(scratch);

      expect(await chat.replies()).toBe("An answer");
      await expect(chat.send("again")).rejects.toMatchObject({ code: "storage-failed" });
      const args = ["export", chat.thread, "--data-dir", scratch.data];
      expect(runCommandLine(scratch, args).stdout).toContain("An answer");
      await chat.host.quit();
      if (fault === "full") disk.free();
      else disk.remount("rw");
      chat.host = new Host(scratch);
      await chat.ask("again");
      expect(scratch.messages()).toEqual(["hi", "again"]);
      expect(await chat.replies()).toBe("An answer\nAn answer");
      expect((await chat.host.call("workspace.get", {})).warnings).toEqual([]);
    },
  );

  test("the real window opens on a read-only disk, says so, and keeps what is typed", async () => {
    const scratch = new Scratch().reply({ say: "An answer" });
    const disk = await Disk.mountOver(scratch, scratch.data);
    const app = await Desktop.start(scratch, scratch.project);
    await app.type("Message", `hi${ENTER}`);
    await expect.poll(app.conversation).toContain("An answer");
    await app.quit();
    await eventually(() => disk.remount("ro"));

    await app.launch(scratch.project);

    await expect.poll(app.conversation).toContain("An answer");
    await expect.poll(() => app.run("return document.body.innerText")).toMatch(/read-?only/);
    await app.type("Message", `more${ENTER}`);
    await expect.poll(() => app.text("textbox", "Message")).toBe("more");
    expect(scratch.messages()).toEqual(["hi"]);
  });

  test("a save or an undo in a full or read-only project fails whole, and the edits are kept", async () => {
    const long = "long ".repeat(10_000);
    const scratch = new Scratch().reply({
      run: [{ write: ["a", "short"] }, { write: ["b", "short"] }],
    });
    for (const name of ["a", "b"]) scratch.write(scratch.inProject(name), long);
    const disk = await Disk.mountOver(scratch, scratch.project);
    fs.linkSync(`${disk.path}/README.md`, `${disk.path}/linked`);
    const chat = await Chat.open(scratch);
    const { host, project, thread } = chat;
    await chat.ask("go");
    const records = [(await chat.entries("changes"))[0].turn];
    const { files } = await host.call("undo.plan", { project, records });
    const way = "restore" as const;
    const picks = files.map(({ file, version }) => ({ path: file.path, version, way }));
    const names = ["a", "b", "linked"];
    const onDisk = () => [
      fs.readdirSync(disk.path).filter((it) => it !== "ballast"),
      names.map((name) => fs.readFileSync(`${disk.path}/${name}`, "utf8")),
    ];
    const before = onDisk();

    for (const [breakDisk, cause] of [
      [() => disk.fill(), /No space left/],
      [() => disk.remount("ro"), /Read-only file system/],
    ] as const) {
      breakDisk();
      const refusal = { code: "file-failed", args: { cause: expect.stringMatching(cause) } };
      for (const path of names) {
        const base = (await host.call("file.read", { project, path, known: null }))?.version ?? "";
        const edits = { text: long, base };
        const save = host.call("file.save", { project, path, edits, replacing: base });
        await expect(save).rejects.toMatchObject(refusal);
        expect(await host.call("viewer.get_edits", { project, path })).toEqual(edits);
      }
      const undo = host.call("undo.apply", { project, thread, records, picks });
      await expect(undo).rejects.toMatchObject(refusal);
      expect(onDisk()).toEqual(before);
    }
  });
});
