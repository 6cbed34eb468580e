// That Sightline speaks the published agents' ACP, and not only the scripted agent's.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Host } from "../rig/host";
import { Model, published } from "../rig/published";
import { checkout, Scratch } from "../rig/scratch";

test.for(published)(
  "$id: chip, view, attachments, denial, approval, then all of it remembered after a restart",
  async (agent, context) => {
    const scratch = new Scratch();
    const model = await Model.behind(agent, scratch, context);
    model.answers("first question", "The first answer.");
    model.runs("clean up", "rm -rf build");
    model.runs("make a file", "touch made.txt");
    scratch.write(scratch.inProject("build/kept"), "");

    let host = new Host(scratch);
    await host.call("open_project", { path: scratch.project });
    const [{ id: thread, project }] = (await host.call("workspace", {})).tabs;
    const view = () => host.call("view_thread", { thread });
    const reach = (activity: string) =>
      expect
        .poll(view)
        .toSatisfy(({ state }: Awaited<ReturnType<typeof view>>) => state.activity === activity);
    const replies = async () =>
      (await view()).page.entries.flatMap((it) => (it.type === "reply" ? it.text : [])).join("\n");
    async function approve(text: string, command: string, allow: boolean) {
      await host.call("send", { thread, text, view: null });
      await reach("waiting");
      const { entries } = (await view()).page;
      const position = entries.findIndex((it) => it.type === "tool" && it.call.state === "asking");
      expect(entries[position]).toMatchObject({ call: { kind: "execute" } });
      expect(JSON.stringify(entries[position])).toContain(command);
      await host.call("answer", { thread, position, allow });
      await reach("idle");
      expect((await view()).page.entries[position]).toMatchObject({
        call: { state: allow ? "done" : "denied" },
      });
    }

    await host.call("add_to_context", {
      project: project.id,
      path: "my docs/设计 notes.md",
      kind: "file",
    });
    await host.call("attach_file", { thread, path: `${checkout}/icons/32x32.png` });
    await host.call("attach_file", { thread, path: scratch.write("my log.txt", "attached words") });
    await host.call("send", {
      thread,
      text: "My first question",
      view: [{ label: "Page", value: "the chat" }],
    });
    await reach("idle");
    expect(await replies()).toContain("The first answer.");
    expect(model.requests.join()).toContain("- file: my docs/设计 notes.md");
    expect(model.requests.join()).toContain("- Page: the chat");
    expect(model.requests.join()).toContain("attached words");
    expect(model.bodies.join()).toContain(fs.readFileSync(`${checkout}/icons/32x32.png`, "base64"));
    expect((await view()).state).toMatchObject({ agent: agent.id, mode: agent.askingMode });

    await approve("Please make a file", "touch made.txt", true);
    expect(fs.existsSync(scratch.inProject("made.txt"))).toBe(true);

    await host.quit();
    await expect.poll(() => scratch.processes()).toEqual([]);
    host = new Host(scratch);
    model.requests.length = 0;

    await approve("Please clean up", "rm -rf build", false);
    expect(fs.existsSync(scratch.inProject("build/kept"))).toBe(true);
    expect(model.requests.join()).toContain("The first answer.");
    expect((await replies()).match(/The first answer/g)).toHaveLength(1);
    expect((await view()).page.entries.filter((it) => it.type === "notice")).toEqual([]);
  },
);
