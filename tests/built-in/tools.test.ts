// Checks the built-in agent's own tools in a real project.

import fs from "node:fs";
import { expect, test } from "vitest";
import { startChat, toolCall, httpAnswer, KEY } from "../rig/provider";
import { checkout } from "../rig/scratch";

const edit = (path: string, old_text: string, new_text: string, more = {}) =>
  toolCall("edit_file", { path, old_text, new_text, ...more });
const run = (command: string) => toolCall("run_command", { command });

test("reading a range, listing, finding and searching", async () => {
  const { scratch, model, chat, tools } = await startChat((scratch) => {
    scratch.write(scratch.inProject(".gitignore"), "built\n");
    scratch.commit();
    for (const file of [".env", "built/x.ts"])
      scratch.write(scratch.inProject(file), "0.07 = hidden");
  });
  const numbers = Array.from({ length: 5000 }, (_, index) => `line ${index + 1}\n`);
  scratch.write(scratch.inProject("my docs/设计.txt"), numbers.join(""));
  model.enqueue(
    toolCall("read_file", { path: "my docs/设计.txt", first_line: 2, last_line: "3" }),
    toolCall("list_folder", { path: "src" }),
    toolCall("find_files", { glob: "*x.ts" }),
    toolCall("search_files", { regex: "0\\.07" }),
    toolCall("search_files", { regex: "(" }),
    toolCall("read_file", { path: "nothing.txt" }),
    toolCall("read_file", { path: "my docs/设计.txt" }),
  );
  await chat.ask("Look");

  expect(model.toolResults()).toEqual([
    "2\tline 2\n3\tline 3\n",
    "checkout/\nindex.ts",
    "src/checkout/tax.ts\nsrc/index.ts",
    'src/checkout/tax.ts:4: return region === "north" ? 0.07 : 0.19;',
    expect.stringContaining("unclosed group"),
    expect.stringContaining("doesn't exist"),
    expect.stringMatching(/\tline 2000\n\[Of 5000 lines. Read on with first_line 2001.\]$/),
  ]);
  expect((await tools()).map((it) => it.verdict?.outcome?.by)).toEqual(Array(7).fill("safe"));
});

test("an edit keeps the file's byte form, and refuses what it would damage", async () => {
  const { scratch, model, chat, tools } = await startChat();
  const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
  const files: Record<string, [string | Buffer, string | Buffer]> = {
    crlf: ["a\r\nb\r\nc\r\n", "a\r\nB\r\nc\r\n"],
    mixed: ["\ufeffa\r\nb\nc", "\ufeffa\r\nB\nc"],
    wide: [utf16("a\r\nb\r\n"), utf16("a\r\nB\r\n")],
    gbk: [Buffer.from("d6d0cec40a610a62", "hex"), Buffer.from("d6d0cec40a610a62", "hex")],
    twice: ["a\nb\na\nb\n", "a\nb\na\nb\n"],
  };
  for (const [name, [before]] of Object.entries(files)) {
    scratch.write(scratch.inProject(name), before, 0o755);
    model.enqueue(edit(name, "a\nb", "a\nB"));
  }
  model.enqueue(toolCall("write_file", { path: "new/deep/file.txt", content: "fresh\n" }));
  await chat.ask("Edit");

  for (const [name, [, after]] of Object.entries(files)) {
    expect(fs.readFileSync(scratch.inProject(name)), name).toEqual(Buffer.from(after));
    expect(fs.statSync(scratch.inProject(name)).mode & 0o100).toBe(0o100);
  }
  expect(model.toolResults().slice(3, 5)).toEqual([
    expect.stringContaining("valid UTF-8"),
    expect.stringContaining("more than once"),
  ]);
  expect(scratch.read("new/deep/file.txt")).toBe("fresh\n");
  const [first, , , refused, , made] = await tools();
  const hunks = "@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n";
  expect(first).toMatchObject({ kind: "edit", paths: ["crlf"], diffs: [{ path: "crlf", hunks }] });
  expect(refused).toMatchObject({ kind: "edit", state: "failed", diffs: [] });
  expect(made).toMatchObject({ kind: "edit", diffs: [{ path: "new/deep/file.txt" }] });
});

test("a file that changes while its edit waits is left alone", async () => {
  const { scratch, model, chat, project } = await startChat();
  await chat.host.call("guard.set_mode", { project, mode: "ask-first" });
  const file = scratch.write(scratch.inProject("a.txt"), "one\n");
  model.enqueue(edit("a.txt", "one", "two"));
  await chat.send("Edit");
  await chat.waitForCard();
  scratch.write(file, "one\nthe user's\n");

  expect(await chat.decide(true)).toBe("failed");
  expect(scratch.read("a.txt")).toBe("one\nthe user's\n");
});

test("without a sandbox, secrets and what lies outside the project get a card, by whatever way", async () => {
  const { scratch, model, chat } = await startChat((it) => it.turnSandboxOff());
  scratch.write(scratch.inProject(".env"), "TOKEN=fake123\n");
  fs.symlinkSync(scratch.write("outside/a.txt", "fake123"), scratch.inProject("link.txt"));
  fs.symlinkSync(".env", scratch.inProject("AGENTS.md"));
  for (const step of [
    toolCall("read_file", { path: ".env" }),
    toolCall("read_file", { path: "link.txt" }),
    toolCall("search_files", { regex: "fake", path: ".env" }),
    toolCall("search_files", { regex: "fake", path: "../../outside" }),
    edit(".env", "a wrong guess", "x"),
    toolCall("write_file", { path: "../made.txt", content: "" }),
    toolCall("run_command", { command: "cat ../.profile", cwd: "docs" }),
  ]) {
    model.enqueue(step);
    await chat.send("Try");
    expect(await chat.decide(false), JSON.stringify(step)).toBe("denied");
  }
  expect(model.lastRequestJson()).not.toContain("fake123");
  expect(fs.existsSync(`${scratch.home}/made.txt`)).toBe(false);
});

test("a command gets no input, gives its status, and its output is bounded and has no key", async () => {
  // The sandbox would remove the key before it could be masked.
  const { scratch, model, chat, project } = await startChat((it) => it.turnSandboxOff());
  await chat.host.call("guard.set_mode", { project, mode: "ask-first" });
  const script = "read line; echo $KEY; for n in {1..40000}; do echo $n; done; exit 3";
  scratch.write(scratch.inProject("job.sh"), script);
  model.enqueue(run("bash job.sh"), httpAnswer(400, { error: { message: `Bad key ${KEY}` } }));
  await chat.send("Run");
  const { position } = await chat.waitForCard();
  await chat.host.call("card.decide", {
    thread: chat.thread,
    position,
    decision: { type: "allow" },
  });
  await chat.waitForActivity("failed");

  const [result] = model.toolResults();
  expect(result).toMatch(
    /^Error: \[masked value\]\n1\n2\n.*bytes left out.*\n40000\nExit status 3\.$/s,
  );
  expect(result.length).toBeLessThan(42_000);
  expect(await chat.diagnostics()).toContain("Bad key [masked value]");
  await chat.host.quit();
  const stored = fs.readdirSync(scratch.data, { recursive: true, withFileTypes: true });
  const files = stored.filter((it) => it.isFile()).map((it) => `${it.parentPath}/${it.name}`);
  expect(files.filter((it) => fs.readFileSync(it).includes("[masked value]"))).not.toEqual([]);
  expect(files.filter((it) => fs.readFileSync(it).includes(KEY))).toEqual([]);
});

test("output streams, and Stop ends the whole tree and runs nothing more", async () => {
  const { scratch, model, chat, tools, thread } = await startChat((it) => it.addToPath("setsid"));
  const script = "trap '' TERM; setsid sleep 600 & sleep 600 & echo started; wait";
  scratch.write(scratch.inProject("job.sh"), script);
  model.enqueue({
    calls: [
      ["run_command", { command: "bash job.sh" }],
      ["write_file", { path: "late.txt", content: "" }],
    ],
  });
  await chat.askFirst();
  await chat.send("Run");
  const { position } = await chat.waitForCard();
  await chat.host.call("card.decide", { thread, position, decision: { type: "allow" } });
  await expect.poll(tools).toMatchObject([{ state: "running", output: "started\n" }]);
  await expect.poll(() => scratch.processes().filter((it) => / 600 $/.test(it))).toHaveLength(2);

  await chat.host.call("chat.stop", { thread });
  await chat.waitForActivity("idle");
  await expect.poll(() => scratch.processes()).toEqual([]);
  expect(await tools()).toMatchObject([{ state: "cancelled" }]);
  await chat.ask("And now?");
  expect(model.toolResults()).toEqual([
    expect.stringMatching(/stopped the turn while.*started/s),
    "Not run: the user stopped the turn.",
  ]);
  expect(scratch.has("late.txt")).toBe(false);
});

test("a sub-agent has its own thread, asks in its parent's, and reports back", async () => {
  const { scratch, model, chat, tools } = await startChat();
  model.enqueue(
    toolCall("subagent", { title: "Find the rate", prompt: "Delete from the list what is stale" }),
    toolCall("list_folder", { path: "docs" }),
    run("echo 7 > rate.txt"),
    "It is 7%.",
  );
  await chat.askFirst();
  await chat.send("Delegate");
  expect(await chat.decide(true)).toBe("done");

  expect(scratch.read("rate.txt")).toBe("7\n");
  expect(model.toolResults()).toEqual(["It is 7%."]);
  expect(model.api.tools(model.requests[1].body)).not.toContain("subagent");
  expect((await tools()).map((it) => it.name)).toEqual(["subagent", "run_command"]);
  const [{ thread, title }] = await chat.entries("subagent");
  expect(title).toBe("Find the rate");
  chat.thread = thread;
  await expect.poll(chat.replies).toBe("It is 7%.");
  await chat.waitForActivity("idle");
  expect(await chat.entries("user", "tool")).toMatchObject([
    { text: "Delete from the list what is stale" },
    { call: { name: "list_folder", state: "done" } },
    { call: { name: "run_command", state: "done" } },
  ]);
});

test("a file that is an image is shown to the model, and taken back from one that can't see", async () => {
  const { scratch, model, chat } = await startChat();
  fs.copyFileSync(`${checkout}/icons/32x32.png`, scratch.inProject("a.png"));
  const blind = httpAnswer(400, { error: { message: "This model does not support image input" } });
  model.enqueue(toolCall("read_file", { path: "a.png" }), blind, "I can't see it.");
  await chat.ask("Look");

  const sent = model.requests.map((it) => JSON.stringify(it.body).includes("data:image/png"));
  expect(sent).toEqual([false, true, false]);
  expect(await chat.entries("warning")).toHaveLength(1);
});

test("read-only mode offers nothing that changes, and refuses it", async () => {
  const { scratch, model, chat, thread } = await startChat();
  await chat.host.call("chat.set_mode", { thread, mode: "plan" });
  model.enqueue(toolCall("write_file", { path: "a.txt", content: "" }));
  await chat.ask("Go");

  expect(model.offeredTools().filter((it) => /edit|write|run|read|start|stop/.test(it))).toEqual([
    "read_file",
    "read_process",
  ]);
  expect(model.toolResults()).toEqual([expect.stringContaining("read-only mode")]);
  expect(scratch.has("a.txt")).toBe(false);
});

test("AGENTS.md is read up to the repository's root, outermost first, and afresh for each turn", async () => {
  const { scratch, model, chat } = await startChat((scratch) => {
    scratch.write("AGENTS.md", "Beyond the repository");
    scratch.write("home/.git/HEAD", "");
    scratch.write("home/AGENTS.md", "\ufeffOuter rule\r\n");
  });
  await chat.ask("One");
  scratch.write(scratch.inProject("AGENTS.md"), "Inner rule");
  await chat.ask("Two");

  expect(model.lastRequest.messages[0].content).toMatch(/:\nOuter rule\n.*:\nInner rule/s);
  expect(model.lastRequestJson()).not.toContain("Beyond");
});

test("a file is replaced only as the model has read it, and never with the mask of a key", async () => {
  const { scratch, model, chat } = await startChat();
  const write = (path: string, content: string) => toolCall("write_file", { path, content });
  scratch.write(scratch.inProject("a"), "first\n");
  scratch.write(scratch.inProject("local.toml"), `key = "${KEY}"\n`);
  model.enqueue(
    write("a", "unread\n"),
    ...["a", "local.toml"].map((path) => toolCall("read_file", { path })),
  );
  await chat.ask("Read");
  scratch.write(scratch.inProject("a"), "first\nmine\n");
  model.enqueue(
    write("a", "stale\n"),
    write("local.toml", 'other = "[masked value]"\nmore = 1\n'),
    write("~/x", ""),
    toolCall("read_file", { path: "a" }),
    write("a", "once\n"),
    write("a", "twice\n"),
  );
  await chat.ask("Write");

  const refusals = model.toolResults().filter((it) => it.startsWith("Error"));
  expect(
    refusals.map((refusal) => /Read it first|Edit around it|in full/.exec(refusal)?.[0]),
  ).toEqual(["Read it first", "Read it first", "Edit around it", "in full"]);
  expect([scratch.read("a"), scratch.read("local.toml")]).toEqual(["twice\n", `key = "${KEY}"\n`]);
});

test("a call after a sub-agent waits for it", async () => {
  const { model, chat } = await startChat();
  model.enqueue(
    {
      calls: [
        ["subagent", { title: "Write", prompt: "Write it" }],
        ["read_file", { path: "new" }],
      ],
    },
    toolCall("write_file", { path: "new", content: "made" }),
  );
  await chat.ask("Go");

  expect(model.toolResults()).toEqual(["Done.", "1\tmade\n"]);
});
