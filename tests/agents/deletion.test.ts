// Checks what becomes of each agent's own copy of a deleted thread, and that the dialog says so.

import path from "node:path";
import { expect, test } from "vitest";
import { builtIn, Model, published } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { Scratch } from "../rig/scratch";

const MARKER = "zqxjkv";

test.for([...published, builtIn].map((it) => [it.id, it] as const))(
  "%s: its own copy goes, unless the question says that it stays",
  async ([, agent], context) => {
    const scratch = new Scratch();
    const model = await Model.behind(agent, scratch, context);
    const chat = await Chat.open(scratch);
    const copies = () =>
      [scratch.home, path.join(scratch.data, "memory")].flatMap((it) =>
        scratch.filesContaining(MARKER, it),
      );
    model.answers(MARKER, `I heard ${MARKER}.`);
    await chat.ask(`Remember ${MARKER}`);
    await expect.poll(copies).not.toEqual([]);

    const { threads, remarks } = await chat.host.call("thread.plan_delete", {
      threads: [chat.thread],
    });
    await chat.host.call("thread.delete", { threads });

    const stays = !["claude", "builtin"].includes(agent.id);
    expect(remarks).toEqual(stays ? [expect.stringContaining("own copy stays")] : []);
    expect(copies().length > 0, copies().join()).toBe(stays);
    expect([scratch.filesContaining(MARKER), scratch.processes()]).toEqual([[], []]);
  },
);
