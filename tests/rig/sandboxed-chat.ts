// A window whose built-in agent runs real commands in the sandbox, beside a stand-in for a database.

import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { type Options, Window } from "./chromium";
import { Provider, toolCall } from "./provider";
import { linkPrograms } from "./sandbox";
import { Scratch } from "./scratch";

export async function openSandboxedChat(options?: Options, prepare?: (scratch: Scratch) => void) {
  const scratch = new Scratch();
  const model = (await Provider.start()).addToSettings(scratch);
  linkPrograms(scratch, "cat curl touch");
  scratch.write("home/datasets/1.csv", "");
  const database = http.createServer((_, response) => response.end("42"));
  await once(database.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => database.close().closeAllConnections());
  const address = `localhost:${(database.address() as AddressInfo).port}`;
  prepare?.(scratch);
  const app = await Window.open(scratch, options);

  let turns = 0;
  /** Begins a turn in which the agent runs the commands. Returns a function that waits for its end. */
  async function run(...commands: string[]): Promise<() => Promise<void>> {
    const end = String(1000 + turns++);
    model.enqueue(...commands.map((command) => toolCall("run_command", { command })), end);
    await app.send(String(turns));
    return async () => {
      await app.get("log", "Conversation").getByText(end, { exact: true }).waitFor();
      await app.get("button", "Stop").waitFor({ state: "detached" });
    };
  }
  return { scratch, model, app, run, address, query: `curl -sS http://${address}/` };
}
