// One chat with a published agent, through the core's commands.

import { expect, vi } from "vitest";
import type {
  Activity,
  ChoiceKind,
  Decision,
  Entry,
  Pair,
  ThreadView,
} from "../../ui/src/ipc/generated";
import { Host } from "./host";
import { patience, type Scratch } from "./scratch";

type Of<Type> = Extract<Entry, { type: Type }>;

export class Chat {
  private constructor(
    readonly scratch: Scratch,
    public host: Host,
    readonly project: number,
    public thread: string,
  ) {}

  /** Opens the scratch project, which begins a chat with the only agent there is. */
  static async open(scratch: Scratch): Promise<Chat> {
    const host = new Host(scratch);
    await host.call("project.open", { path: scratch.project });
    const [{ id, project }] = (await host.call("workspace.get", {})).tabs;
    return new Chat(scratch, host, project.id, id);
  }

  async restart(): Promise<void> {
    await this.host.quit();
    await expect.poll(() => this.scratch.processes()).toEqual([]);
    this.host = new Host(this.scratch);
  }

  readonly view = (): Promise<ThreadView> => this.host.call("thread.get", { thread: this.thread });
  readonly state = async () => (await this.view()).state;
  readonly replies = async (): Promise<string> =>
    (await this.entries("reply")).map((it) => it.text).join("\n");

  async entries<Type extends Entry["type"]>(...types: Type[]): Promise<Of<Type>[]> {
    const { entries } = (await this.view()).page;
    return entries.filter((it): it is Of<Type> => types.includes(it.type as Type));
  }

  /** What Sightline says is amiss. An agent's own remarks are about the mock, so they are left out. */
  readonly remarks = async () =>
    (await this.entries("notice", "warning", "failure", "unknown")).filter(
      (it) => it.type !== "warning" || it.problem.code !== "agent-remark",
    );

  send(text: string, view: Pair[] | null = null): Promise<null> {
    return this.host.call("chat.send", { thread: this.thread, text, view });
  }

  /** A whole turn, in which the agent asks nothing. */
  async ask(text: string, view: Pair[] | null = null): Promise<void> {
    await this.send(text, view);
    await this.reach("idle");
  }

  /** Waits until the agent is at rest, and says in which way. */
  async rest(timeout = patience): Promise<Activity> {
    const atRest = async () =>
      ["idle", "waiting", "failed"].includes((await this.state()).activity);
    await vi.waitUntil(atRest, { timeout, interval: 25 }).catch(() => {});
    return (await this.state()).activity;
  }

  /** Waits until the agent is at rest, which it must be in this way. */
  async reach(activity: Activity, timeout = patience): Promise<ThreadView> {
    await this.rest(timeout);
    const view = await this.view();
    if (view.state.activity !== activity) {
      expect.fail(`The chat is ${view.state.activity}, not ${activity}.\n${await this.story()}`);
    }
    return view;
  }

  /** The end of the transcript and of the protocol's log. */
  async story(): Promise<string> {
    const entries = (await this.view()).page.entries.slice(-4).map((it) => JSON.stringify(it));
    const log = await this.host.call("chat.agent_log", { thread: this.thread, after: 0 });
    const lines = log.slice(-15).map((it) => `${it.source} ${it.text}`);
    return [...entries, ...lines].map((line) => line.slice(0, 900)).join("\n");
  }

  /** Waits for a tool call that asks. */
  async card() {
    const { entries } = (await this.reach("waiting")).page;
    const position = entries.findIndex((it) => it.type === "tool" && it.call.state === "asking");
    expect(position, await this.story()).not.toBe(-1);
    return { position, call: (entries[position] as Of<"tool">).call };
  }

  /** Allows or denies the call that asks, and gives its state at the turn's end. */
  async decide(allow: boolean) {
    const { position } = await this.card();
    const decision: Decision = allow ? { type: "allow" } : { type: "deny", instead: null };
    await this.host.call("card.decide", { thread: this.thread, position, decision });
    return ((await this.reach("idle")).page.entries[position] as Of<"tool">).call.state;
  }

  /** Waits for a question or a plan. */
  async question() {
    const { entries } = (await this.reach("waiting")).page;
    const position = entries.findIndex(
      (it) => it.type === "question" && it.question.state === "waiting",
    );
    expect(position, await this.story()).not.toBe(-1);
    return { position, ...(entries[position] as Of<"question">).question };
  }

  /** Picks an offer of the waiting question's first field, and waits for the turn's end. */
  async pick(offer: string): Promise<void> {
    const { position, fields } = await this.question();
    expect(fields[0].offered.map((it) => it.id)).toContain(offer);
    const answers = { [fields[0].id]: [offer] };
    await this.host.call("card.answer_question", { thread: this.thread, position, answers });
    await this.reach("idle");
  }

  readonly choice = async (kind: ChoiceKind) =>
    (await this.state()).choices.find((it) => it.kind === kind);

  async choose(kind: ChoiceKind, value: string): Promise<void> {
    const offered = async () => (await this.choice(kind))?.offered.map((it) => it.id) ?? [];
    await expect.poll(offered).toContain(value);
    const choice = (await this.choice(kind))?.id ?? "";
    await this.host.call("chat.set_option", { thread: this.thread, choice, value });
  }
}
