// Kills the host at a seeded moment while it sends, streams, queues, saves and undoes, all at once.
// `cargo xtask kill` runs 200 rounds.

import fs from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Host } from "../rig/host";
import { Chat } from "../rig/published-chat";
import { Scratch } from "../rig/scratch";

const FIRST_SEED = Number(process.env.SIGHTLINE_SEED ?? 1);
const SEEDS = Array.from(
  { length: Number(process.env.SIGHTLINE_ROUNDS ?? 5) },
  (_, n) => FIRST_SEED + n,
);
/** The most thread events that a round lasts. */
const MAX_EVENTS = 400;

const REPLY = "A reply that takes a moment";
const NAMES = Array.from({ length: 12 }, (_, n) => `undone/${n}`);
const version = (number: number): string => `version ${number}\n`.repeat(4000);
const upTo = (count: number, word: string): string[] =>
  Array.from({ length: count }, (_, n) => `${word} ${n + 1}`);

/** Makes a seeded random generator with the Mulberry32 algorithm. */
function random(seed: number): () => number {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Opens three chats: one whose turn can be undone, one to talk in and one to type in. */
async function prepare() {
  const scratch = new Scratch().script({
    turns: [
      { when: "edit", steps: ["spawn", { run: NAMES.map((it) => ({ write: [it, "after"] })) }] },
      { steps: [{ stream: REPLY }] },
    ],
  });
  for (const name of NAMES) scratch.write(scratch.inProject(name), "before");
  scratch.write(scratch.inProject("saved/file"), version(0));
  const chat = await Chat.open(scratch);
  await chat.ask("edit");
  const { host, project, thread: edited } = chat;
  const talking = await host.call("chat.create", { project, agent: null });
  const typing = await host.call("chat.create", { project, agent: null });
  return { scratch, host, project, edited, talking, typing };
}

/** The operations that a round repeats side by side. Each gets the number of its repetition. */
function operations({
  host,
  project,
  edited,
  talking,
  typing,
}: Awaited<ReturnType<typeof prepare>>) {
  return {
    async messages(number: number) {
      const view = () => host.call("thread.get", { thread: talking });
      while ((await view()).state.queue.messages.length === 10) await setImmediate();
      await host.call("chat.send", { thread: talking, text: `message ${number}`, view: null });
    },
    drafts: (number: number) => host.call("draft.set", { thread: typing, text: `draft ${number}` }),
    async tabs(number: number) {
      const thread = await host.call("chat.create", { project, agent: null });
      await host.call("thread.rename", { thread, title: `tab ${number}` });
    },
    async saves(number: number) {
      const path = "saved/file";
      const base = (await host.call("file.read", { project, path, known: null }))?.version ?? "";
      const edits = { text: version(number), base };
      await host.call("file.save", { project, path, edits, replacing: base });
    },
    /** Undoes the latest record, so that undo and redo alternate. */
    async undos() {
      const records = (await host.call("change.list_records", { thread: edited }))
        .slice(-1)
        .map((it) => it.id);
      const { files } = await host.call("undo.plan", { project, records });
      const way = "restore" as const;
      const picks = files.map(({ file, version }) => ({ path: file.path, version, way }));
      await host.call("undo.apply", { project, thread: edited, records, picks });
    },
  };
}

test.for(SEEDS)(
  "round %i loses nothing that was acknowledged, and doubles nothing",
  async (seed) => {
    const round = await prepare();
    const { scratch, project, edited, talking, typing } = round;
    const acknowledged = { messages: 0, drafts: 0, tabs: 0, saves: 0, undos: 0 };
    const next = random(seed);
    const moment = Promise.withResolvers<null>();
    let left = Math.ceil(next() * MAX_EVENTS);
    round.host.onevent = (event) => {
      if (event.type === "thread") left--;
      if (left <= 0) moment.resolve(null);
    };
    for (const [name, step] of Object.entries(operations(round))) {
      const kind = name as keyof typeof acknowledged;
      const loop = async () => {
        while (true) {
          await step(acknowledged[kind] + 1);
          acknowledged[kind]++;
        }
      };
      loop().catch(moment.reject);
    }

    await moment.promise;
    const killTime = performance.now() + next() * 10;
    while (performance.now() < killTime) {
      // A busy wait is finer than a timer, so the kill can fall anywhere in an operation.
    }
    await round.host.kill();

    await expect.poll(() => scratch.processes()).toEqual([]);
    const host = new Host(scratch);
    /** Checks that `count` is what was acknowledged, or one more for the operation that was under way. */
    function stored(kind: keyof typeof acknowledged, count: number): number {
      expect([0, 1], `${count} ${kind} of ${acknowledged[kind]}`).toContain(
        count - acknowledged[kind],
      );
      return count;
    }

    const { page, state } = await host.call("thread.get", { thread: talking });
    const sent = (await host.call("chat.list_sent", { thread: talking })).reverse();
    const messages = [...sent, ...state.queue.messages.map((it) => it.message.text)];
    expect(messages).toEqual(upTo(stored("messages", messages.length), "message"));
    const received = scratch.messages().slice(1);
    expect(received).toEqual(sent.slice(0, received.length));
    const replies = page.entries.flatMap((entry) => (entry.type === "reply" ? [entry.text] : []));
    expect(replies.slice(0, -1).filter((it) => it !== REPLY)).toEqual([]);
    expect(REPLY.startsWith(replies.at(-1) ?? "")).toBe(true);
    expect(["idle", "failed"]).toContain(state.activity);

    const { draft } = await host.call("thread.get", { thread: typing });
    stored("drafts", Number(draft.slice("draft ".length)));

    const { tabs, warnings } = await host.call("workspace.get", {});
    expect(tabs.slice(0, 3).map((it) => it.id)).toEqual([edited, talking, typing]);
    stored("tabs", tabs.length - 3);
    const titles = tabs.slice(3).flatMap((it) => it.title ?? []);
    expect(titles).toEqual(upTo(stored("tabs", titles.length), "tab"));
    expect(warnings.filter((it) => it.error.code !== "undo-cut-short")).toEqual([]);

    const text = scratch.read("saved/file");
    expect(text === version(stored("saves", parseInt(text.slice("version ".length))))).toBe(true);
    const kept = await host.call("viewer.get_edits", { project, path: "saved/file" });
    expect(!kept || kept.text === version(acknowledged.saves + 1)).toBe(true);
    expect(fs.readdirSync(scratch.inProject("saved"))).toEqual(["file"]);

    const undos = stored(
      "undos",
      (await host.call("change.list_records", { thread: edited })).length - 1,
    );
    const files = fs
      .readdirSync(scratch.inProject("undone"))
      .map((it) => scratch.read(`undone/${it}`));
    expect(files).toEqual(NAMES.map(() => (undos % 2 ? "before" : "after")));

    await host.quit();
    for (const name of ["sightline.db", "undo.db"]) {
      const database = new DatabaseSync(`${scratch.data}/${name}`);
      expect(database.prepare("PRAGMA quick_check").get()?.quick_check).toBe("ok");
      database.close();
    }
    if (process.env.SIGHTLINE_ROUNDS)
      console.log(JSON.stringify({ ...acknowledged, sent: sent.length }));
  },
);
