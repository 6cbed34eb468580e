// Connects several clients to one host, and follows a thread as a UI does.

import { expect } from "vitest";
import type { Change, Entry, Event, Hello, ThreadId, Welcome } from "../../ui/src/ipc/generated";
import { type Client, Host } from "../rig/host";
import type { Scratch } from "../rig/scratch";

type EventOf<Type> = Extract<Event, { type: Type }>;

/** A connected client, with every event that it has received. */
export class Peer {
  readonly events: Event[] = [];
  readonly call: Client["call"];
  welcome!: Welcome;

  private constructor(
    readonly client: Client,
    readonly hello: Partial<Hello>,
  ) {
    this.call = (name, args) => client.call(name, args);
    client.onevent = (event) => this.events.push(event);
  }

  static async connect(host: Host, hello: Partial<Hello> = {}): Promise<Peer> {
    const peer = new Peer(host.newClient(), hello);
    await peer.reconnect();
    return peer;
  }

  async reconnect(): Promise<void> {
    this.welcome = await this.client.connect(this.hello);
  }

  /** Resolves once the host has handled the disconnection, which a refused call proves. */
  async disconnect(): Promise<void> {
    this.client.disconnect();
    await expect(this.call("thread.list", {})).rejects.toMatchObject({ code: "handshake-missing" });
  }

  eventsOf<Type extends Event["type"]>(type: Type): EventOf<Type>[] {
    return this.events.filter((event): event is EventOf<Type> => event.type === type);
  }

  changesOf<Type extends Change["type"]>(type: Type): Change[] {
    const changes = this.eventsOf("thread").map((event) => event.change);
    return changes.filter((change) => change.type === type);
  }

  /** Everything that git has printed for this client. */
  output(): string {
    return this.eventsOf("output")
      .map((event) => event.text)
      .join("");
  }

  /** Loads a snapshot. The returned function applies the later changes to it, and fails on a gap. */
  async follow(thread: ThreadId): Promise<() => Entry[]> {
    const start = this.events.length;
    const snapshot = await this.call("thread.get", { thread });
    return () => {
      const entries = [...snapshot.page.entries];
      let seq = snapshot.seq;
      for (const event of this.events.slice(start)) {
        if (event.type !== "thread" || event.thread !== thread || event.seq <= snapshot.seq)
          continue;
        expect(event.seq).toBe(++seq);
        applyChange(entries, event.change);
      }
      return entries;
    };
  }
}

function applyChange(entries: Entry[], change: Change): void {
  if (change.type === "put") entries[change.position] = change.entry;
  else if (change.type === "truncate") entries.length = change.length;
  else if (change.type === "append") {
    const entry = entries[change.position] as Extract<Entry, { type: "reply" }>;
    entries[change.position] = { ...entry, text: entry.text + change.text };
  }
}

/** The text of each message and reply. */
export function textsOf(entries: Entry[]): string[] {
  return entries.flatMap((entry) => ("text" in entry ? [entry.text] : []));
}

export interface TwoDevices {
  host: Host;
  desktop: Peer;
  phone: Peer;
  project: number;
  thread: ThreadId;
}

/** Starts a host with the scratch project open, and connects a client for each of two devices. */
export async function connectTwoDevices(scratch: Scratch): Promise<TwoDevices> {
  const host = new Host(scratch);
  await host.call("project.open", { path: scratch.project });
  const [tab] = (await host.call("workspace.get", {})).tabs;
  host.disconnect();
  const desktop = await Peer.connect(host);
  const phone = await Peer.connect(host, { device: "phone" });
  return { host, desktop, phone, project: tab.project.id, thread: tab.id };
}
