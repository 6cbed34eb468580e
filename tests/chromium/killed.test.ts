// Checks what is recovered after the host is killed in the middle of a turn, or of an undo.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Host } from "../rig/host";
import { Chat } from "../rig/published-chat";
import { Scratch } from "../rig/scratch";

test("a turn that the app's death cut short can be undone, but for what may be the user's", async () => {
  const call = {
    toolCallId: "1",
    title: "Edit",
    kind: "edit",
    status: "completed",
    locations: [{ path: "a" }],
  };
  const scratch = new Scratch().reply(
    { write: ["a", "1"] },
    { update: { sessionUpdate: "tool_call", ...call } },
    { say: "Working" },
    "await_cancel",
  );
  const chat = await Chat.open(scratch);
  await chat.send("go");
  await expect.poll(chat.replies).toBe("Working");

  await chat.host.kill();
  scratch.write(scratch.inProject("mine"), "2");
  chat.host = new Host(scratch);

  const [{ turn }] = await chat.entries("changes");
  const { files } = await chat.host.call("undo.plan", { project: chat.project, records: [turn] });
  expect(files.map(({ file, ticked }) => [file.path, file.origin, ticked])).toEqual([
    ["a", "reported", true],
    ["mine", "unwatched", false],
  ]);
});

test.for([0, 100, 199])(
  "an undo that is killed at its file %i is all or nothing",
  async (index) => {
    const names = Array.from({ length: 200 }, (_, n) => `many/${String(n).padStart(3, "0")}`);
    const scratch = new Scratch().reply({
      run: names.map((name) => ({ write: [name, `after ${name}`] })),
    });
    for (const name of names) scratch.write(scratch.inProject(name), `before ${name}`);
    const chat = await Chat.open(scratch);
    const { project, thread } = chat;
    await chat.ask("go");
    const records = [(await chat.entries("changes"))[0].turn];
    const { files } = await chat.host.call("undo.plan", { project, records });
    const picks = files.map(({ file, version }) => ({
      path: file.path,
      version,
      way: "restore" as const,
    }));
    const states = () => [...new Set(names.map((name) => scratch.read(name).split(" ")[0]))];

    void chat.host.call("undo.apply", { project, thread, records, picks });
    // The loop never yields, because the undo could finish during a pause.
    const start = Date.now();
    while (scratch.read(names[index]).startsWith("after"))
      expect(Date.now() - start).toBeLessThan(60_000);
    await chat.host.kill();
    const wasTorn = states().length === 2;
    chat.host = new Host(scratch);

    const [record] = await chat.host.call("change.list_records", { thread });
    const note =
      (await chat.host.call("chat.preview", { thread, text: "", view: null })).block ?? "";
    expect([states(), note.includes("undid")]).toEqual(
      record.undone ? [["before"], true] : [["after"], false],
    );
    expect(fs.readdirSync(scratch.inProject("many"))).toHaveLength(200);
    const { warnings } = await chat.host.call("workspace.get", {});
    if (wasTorn) expect(warnings.map((it) => it.error.code)).toEqual(["undo-cut-short"]);
  },
);
