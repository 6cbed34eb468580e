// Threads with earlier messages, written straight into the database while no host is running.

import { DatabaseSync } from "node:sqlite";
import { Host } from "./host";
import type { Scratch } from "./scratch";

export interface SeededThread {
  title: string;
  /** The texts of the user and the agent in alternation, starting with the user's. */
  messages: string[];
}

/** Stores the threads, each with a tab and the last one selected, and returns their ids. */
export async function seed(
  scratch: Scratch,
  threads: SeededThread[],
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
  const insert = database.prepare(
    "INSERT INTO entries (thread_id, position, body) VALUES (?, ?, ?)",
  );
  database.exec(`BEGIN; UPDATE threads SET session = json_object('id', id)`);
  for (const [index, { messages }] of threads.entries())
    for (const [position, text] of messages.entries())
      insert.run(
        ids[index],
        position,
        JSON.stringify({ type: position % 2 ? "reply" : "user", text }),
      );
  database.exec("COMMIT");
  database.close();
  return ids;
}

/** Makes messages that each hold a unique word to search for, such as `m7x`. */
export function numbered(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `Message m${index}x, of a few words`);
}

/** Makes a thread of two messages for each title. */
export function titled(...titles: string[]): SeededThread[] {
  return titles.map((title) => ({ title, messages: [`About ${title}`, "Noted."] }));
}
