// Goes far past each limit, in a host that the system kills if it takes much memory or processor time.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { expect, test } from "vitest";
import { Chat } from "../rig/published-chat";
import { Scratch } from "../rig/scratch";

const MEBIBYTE = 2 ** 20;
const GIBIBYTE = 2 ** 30;
const FOREVER = 2 ** 40;

/** Opens a chat under limits that hold for the host, and for each process that it starts. */
function openCappedChat(scratch: Scratch): Promise<Chat> {
  const prlimit = execFileSync("which", ["prlimit"], { encoding: "utf8" }).trim();
  scratch.launcher = [prlimit, `--data=${512 * MEBIBYTE}`, "--cpu=60"];
  // Each thread's stack counts, so their number must not follow the machine's size.
  Object.assign(scratch.env, { TOKIO_WORKER_THREADS: "2", RAYON_NUM_THREADS: "2" });
  return Chat.open(scratch);
}

const refusal = (call: Promise<unknown>): Promise<string> =>
  call.then(
    () => "accepted",
    (error) => error.code,
  );

/** Makes a sparse file of 8 GiB, which takes no room on the disk. */
function writeHugeFile(scratch: Scratch, name: string): string {
  const file = scratch.write(scratch.inProject(name), "");
  fs.truncateSync(file, 8 * GIBIBYTE);
  return file;
}

test("what the user hands over is refused with its cause, and nothing is stored", async () => {
  const scratch = new Scratch().reply("await_cancel");
  const chat = await openCappedChat(scratch);
  const { host, project, thread } = chat;
  const long = "x".repeat(10_000_000);
  const file = writeHugeFile(scratch, "huge.txt");
  writeHugeFile(scratch, "huge.png");
  const base = (await host.call("file.read", { project, path: "README.md", known: null }))?.version;
  const edits = { text: long, base: base ?? "" };
  const replacing = base ?? "";
  const readme = scratch.read("README.md");

  const refusals = [
    await refusal(chat.send(long)),
    await refusal(host.call("thread.rename", { thread, title: long })),
    await refusal(host.call("thread.search", { query: long, extent: null })),
    await refusal(host.call("link.follow", { link: `sightline://chat?route=/${long}` })),
    await refusal(host.call("attachment.add_file", { thread, path: file })),
    await refusal(host.call("attachment.add_file", { thread, path: "/dev/zero" })),
    await refusal(host.call("file.save", { project, path: "README.md", edits, replacing })),
  ];
  for (const query of ["(".repeat(100_000), "((a{999}){999}){999}"])
    refusals.push(
      await refusal(host.call("search.start", { project, search: 1, query, regex: true })),
    );

  expect(refusals).toEqual([
    "message-too-long",
    "title-invalid",
    "query-too-long",
    "link-too-long",
    "attachment-too-large",
    "attachment-not-file",
    "file-too-large",
    "pattern-invalid",
    "pattern-invalid",
  ]);
  for (const path of ["huge.txt", "huge.png"])
    expect((await host.call("file.read", { project, path, known: null }))?.content).toMatchObject({
      reason: { code: "file-too-large" },
    });
  const many = (call: () => Promise<unknown>) =>
    Promise.all(Array.from({ length: 100 }, () => refusal(call())));
  const queued = await many(() => chat.send("again"));
  const attached = await many(() =>
    host.call("attachment.add", { thread, name: "a.txt", base64: "aGk=" }),
  );
  expect(queued.filter((it) => it === "queue-full")).toHaveLength(89);
  expect(attached.filter((it) => it === "too-many-attachments")).toHaveLength(90);
  await chat.restart();
  const { queue, attachments } = await chat.state();
  expect([queue.messages.length, attachments.length]).toEqual([10, 10]);
  expect((await chat.entries("user")).map((it) => it.text)).toEqual(["again"]);
  expect(scratch.read("README.md")).toBe(readme);
});

test.for(["huge", "/dev/zero", "/proc/self/pagemap"])(
  "a clone whose own files are %s can be opened, searched and talked about",
  async (kind) => {
    const call = { toolCallId: "1", title: "rm", kind: "delete", locations: [{ path: "gone" }] };
    const scratch = new Scratch().reply({ ask: { call } });
    for (const name of [".gitignore", "src/.ignore", ".sightline/project.toml", ".mcp.json"]) {
      const file = writeHugeFile(scratch, name);
      if (kind === "huge") continue;
      fs.rmSync(file);
      fs.symlinkSync(kind, file);
    }
    const chat = await openCappedChat(scratch);
    const { host, project } = chat;

    await host.call("search.index", { project });
    const found = async () =>
      JSON.stringify(await host.call("search.paths", { project, query: "pricing" }));
    await expect.poll(found).toContain("pricing.md");
    const findings = (await host.call("project.list_untrusted", { project })).map((it) => it.id);
    await host.call("project.trust", { project, findings });
    await chat.send("go");

    expect(await chat.decide(false)).toBe("denied");
  },
);

const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "nothing" });
const usage = { sessionUpdate: "available_commands_update", availableCommands: [] };

test.for([
  ["one reply", [{ say_bytes: 100_000 }], "agent-flooded"],
  ["one line", [{ flood: MEBIBYTE }], "agent-line-too-long"],
  ["requests whose answers it never reads", [{ print: request }], "agent-exited"],
  ["noise", [{ print: "noise ".repeat(100) }, { stderr: "noise" }], "agent-ignored-stop"],
  ["updates", [{ update: { ...usage, _meta: { a: "x".repeat(10_000) } } }], "agent-ignored-stop"],
] as const)(
  "an agent that floods with %s is ended, while another tab talks",
  async ([, steps, code]) => {
    const scratch = new Scratch();
    scratch.script({
      deaf_after: "session/prompt",
      turns: [
        { when: "flood", steps: [{ say: "Half" }, { think: "so" }, { repeat: [FOREVER, steps] }] },
        { steps: [{ say: "Fine" }] },
      ],
    });
    const chat = await openCappedChat(scratch);
    const { host, project, thread: flooded } = chat;
    await chat.send("flood");
    await expect.poll(scratch.messages).toEqual(["flood"]);

    chat.thread = await host.call("chat.create", { project, agent: null });
    await chat.ask("hi");
    expect(await chat.replies()).toBe("Fine");

    chat.thread = flooded;
    if (code === "agent-ignored-stop") await host.call("chat.stop", { thread: flooded });
    const activity = async () => (await host.call("workspace.get", {})).tabs[0].activity;
    await expect.poll(activity).toBe("failed");
    await chat.restart();
    const { entries } = (await chat.view()).page;
    expect([entries[1], entries.at(-1)]).toMatchObject([{ text: "Half" }, { error: { code } }]);
  },
);
