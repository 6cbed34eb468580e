// Threads with a past, written straight into the database of a core that isn't running.

import { DatabaseSync } from "node:sqlite";
import { Host } from "./host";
import type { Scratch } from "./scratch";

export interface Past {
  title: string;
  /** The user's and the agent's, in turn. */
  messages: string[];
}

/** Each gets a tab, and the last is in front. Gives their ids. */
export async function seed(
  scratch: Scratch,
  threads: Past[],
  folder = scratch.project,
): Promise<string[]> {
  const host = new Host(scratch);
  await host.call("project.open", { path: folder });
  const [{ id: first, project }] = (await host.call("workspace.get", {})).tabs;
  const ids: string[] = [];
  for (const { title } of threads) {
    const thread = await host.call("chat.create", { project: project.id, agent: "scripted" });
    await host.call("thread.rename", { thread, title });
    ids.push(thread);
  }
  await host.call("tab.close", { thread: first });
  await host.quit();

  const database = new DatabaseSync(`${scratch.data}/sightline.db`);
  const put = database.prepare("INSERT INTO entries (thread_id, position, body) VALUES (?, ?, ?)");
  database.exec(`BEGIN; UPDATE threads SET session = json_object('id', id)`);
  for (const [index, { messages }] of threads.entries())
    for (const [at, text] of messages.entries())
      put.run(ids[index], at, JSON.stringify({ type: at % 2 ? "reply" : "user", text }));
  database.exec("COMMIT");
  database.close();
  return ids;
}

export function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, at) => `Message m${at}x, of a few words`);
}

export function titled(...titles: string[]): Past[] {
  return titles.map((title) => ({ title, messages: [`About ${title}`, "Noted."] }));
}
