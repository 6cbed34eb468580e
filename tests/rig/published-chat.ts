// Drives one chat through the host's commands, without a UI.

import { expect, vi } from "vitest";
import type {
  Activity,
  ChoiceKind,
  Decision,
  Entry,
  ViewField,
  ThreadView,
} from "../../ui/src/ipc/generated";
import { Host } from "./host";
import { patience, type Scratch } from "./scratch";

type EntryOf<Type> = Extract<Entry, { type: Type }>;

export class Chat {
  private constructor(
    readonly scratch: Scratch,
    public host: Host,
    readonly project: number,
    public thread: string,
  ) {}

  /** Opens the scratch project, which creates a chat with the only agent that is set up. */
  static async open(scratch: Scratch): Promise<Chat> {
    const host = new Host(scratch);
    await host.call("project.open", { path: scratch.project });
    const [{ id, project }] = (await host.call("workspace.get", {})).tabs;
    return new Chat(scratch, host, project.id, id);
  }

  /** Opens a link with these parameters, and goes on in the chat that it makes. */
  async followLink(query: string): Promise<void> {
    await this.host.call("link.follow", { link: `sightline://chat?${query}` });
    const { tabs } = await this.host.call("workspace.get", {});
    this.thread = tabs[tabs.length - 1].id;
  }

  async restart(): Promise<void> {
    await this.host.quit();
    await expect.poll(() => this.scratch.processes()).toEqual([]);
    this.host = new Host(this.scratch, { keychain: this.host.keychain });
  }

  readonly view = (): Promise<ThreadView> => this.host.call("thread.get", { thread: this.thread });
  readonly state = async () => (await this.view()).state;
  readonly replies = async (): Promise<string> =>
    (await this.entries("reply")).map((it) => it.text).join("\n");

  async entries<Type extends Entry["type"]>(...types: Type[]): Promise<EntryOf<Type>[]> {
    const { entries } = (await this.view()).page;
    return entries.filter((it): it is EntryOf<Type> => types.includes(it.type as Type));
  }

  /** Sightline's notices, warnings and errors. An agent's own are about the mock, and are left out. */
  readonly notices = async () =>
    (await this.entries("notice", "warning", "failure", "unknown")).filter(
      (entry) => entry.type !== "warning" || entry.error.code !== "agent-remark",
    );

  send(text: string, view: ViewField[] | null = null): Promise<null> {
    return this.host.call("chat.send", { thread: this.thread, text, view });
  }

  /** Makes a command get its card, with or without a sandbox. */
  async askFirst(): Promise<void> {
    await this.host.call("guard.set_mode", { project: this.project, mode: "ask-first" });
  }

  /** Runs a whole turn, in which the agent must ask nothing. */
  async ask(text: string, view: ViewField[] | null = null): Promise<void> {
    await this.send(text, view);
    await this.waitForActivity("idle");
  }

  /** Waits until the agent is idle, waiting or failed, and returns which. */
  async waitUntilSettled(timeout = patience): Promise<Activity> {
    const hasSettled = async () =>
      ["idle", "waiting", "failed"].includes((await this.state()).activity);
    await vi.waitUntil(hasSettled, { timeout, interval: 25 }).catch(() => {});
    return (await this.state()).activity;
  }

  /** Waits until the agent stops working, and fails unless the chat then has this activity. */
  async waitForActivity(activity: Activity, timeout = patience): Promise<ThreadView> {
    await this.waitUntilSettled(timeout);
    const view = await this.view();
    if (view.state.activity !== activity) {
      expect.fail(
        `The chat is ${view.state.activity}, not ${activity}.\n${await this.diagnostics()}`,
      );
    }
    return view;
  }

  /** The end of the transcript and of the agent's log, for the message of a failed assertion. */
  async diagnostics(): Promise<string> {
    const entries = (await this.view()).page.entries.slice(-4).map((it) => JSON.stringify(it));
    const log = await this.host.call("chat.agent_log", { thread: this.thread, after: 0 });
    const lines = log.slice(-15).map((it) => `${it.source} ${it.text}`);
    return [...entries, ...lines].map((line) => line.slice(0, 900)).join("\n");
  }

  /** Waits for a tool call that needs approval. */
  async waitForCard() {
    const { entries } = (await this.waitForActivity("waiting")).page;
    const position = entries.findIndex((it) => it.type === "tool" && it.call.state === "asking");
    expect(position, await this.diagnostics()).not.toBe(-1);
    return { position, call: (entries[position] as EntryOf<"tool">).call };
  }

  /** Allows or denies the call that needs approval, and returns its state at the turn's end. */
  async decide(allow: boolean) {
    const { position } = await this.waitForCard();
    const decision: Decision = allow ? { type: "allow" } : { type: "deny", instead: null };
    await this.host.call("card.decide", { thread: this.thread, position, decision });
    return ((await this.waitForActivity("idle")).page.entries[position] as EntryOf<"tool">).call
      .state;
  }

  /** Waits for a question or a plan. */
  async waitForQuestion() {
    const { entries } = (await this.waitForActivity("waiting")).page;
    const position = entries.findIndex(
      (entry) => entry.type === "question" && entry.question.state === "waiting",
    );
    expect(position, await this.diagnostics()).not.toBe(-1);
    return { position, ...(entries[position] as EntryOf<"question">).question };
  }

  /** Answers the waiting question's first field with one of its options, and waits for the turn's end. */
  async answerQuestion(option: string): Promise<void> {
    const { position, fields } = await this.waitForQuestion();
    expect(fields[0].offered.map((it) => it.id)).toContain(option);
    const answers = { [fields[0].id]: [option] };
    await this.host.call("card.answer_question", { thread: this.thread, position, answers });
    await this.waitForActivity("idle");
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
