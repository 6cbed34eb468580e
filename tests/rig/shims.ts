// Plays an outside agent's MCP side with the MCP project's own client, and starts its reference servers.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect, onTestFinished } from "vitest";
import { Client } from "../agents/node_modules/@modelcontextprotocol/sdk/dist/esm/client/index.js";
import { StdioClientTransport } from "../agents/node_modules/@modelcontextprotocol/sdk/dist/esm/client/stdio.js";
import { StreamableHTTPClientTransport } from "../agents/node_modules/@modelcontextprotocol/sdk/dist/esm/client/streamableHttp.js";
import { Chat } from "./published-chat";
import { checkout, Scratch } from "./scratch";

const SERVERS = `${checkout}/tests/agents/node_modules/@modelcontextprotocol`;
export const EVERYTHING = `${SERVERS}/server-everything/dist/index.js`;
export const FILESYSTEM = `${SERVERS}/server-filesystem/dist/index.js`;
export const UNRULY = `${checkout}/tests/rig/unruly-server.mjs`;

/** Makes a server that would listen on every interface take loopback, and print its port. */
const ON_LOOPBACK = `
  import net from "node:net";
  const { listen } = net.Server.prototype;
  net.Server.prototype.listen = function (port) {
    return listen.call(this, Number(port), "127.0.0.1", () => console.log("port", this.address().port));
  };`;

export interface Program {
  command: string;
  args: string[];
}

/** A client that records the notifications that it gets. */
export class McpClient extends Client {
  readonly notifications: { method: string; params?: Record<string, unknown> }[] = [];

  /** Connects to a program over stdio, or to an address. */
  static async connect(to: Program | URL, capabilities = {}): Promise<McpClient> {
    const client = new McpClient({ name: "test", version: "1" }, { capabilities });
    client.fallbackNotificationHandler = async (notification) => {
      client.notifications.push(notification);
    };
    onTestFinished(() => client.close());
    await client.connect(
      to instanceof URL
        ? new StreamableHTTPClientTransport(to)
        : new StdioClientTransport({ command: to.command, args: to.args, stderr: "ignore" }),
    );
    return client;
  }

  /** The process id of the shim or the local server. */
  get pid(): number {
    return (this.transport as StdioClientTransport).pid as number;
  }

  /** Returns the parameters of each notification whose method ends like this. */
  received(method: string): unknown[] {
    return this.notifications.filter((it) => it.method.endsWith(method)).map((it) => it.params);
  }

  async toolNames(): Promise<string[]> {
    return (await this.listTools()).tools.map((tool) => tool.name);
  }

  /** Calls a tool, and returns its texts, after "Error: " if it failed. */
  async text(name: string, args: Record<string, unknown> = {}): Promise<string> {
    const result = await this.callTool({ name, arguments: args });
    const texts = (result.content as { text?: string }[]).map((block) => block.text);
    return (result.isError ? "Error: " : "") + texts.join("\n");
  }
}

/** Returns the settings of a local server that runs in Node. */
export function localServer(name: string, args: string[], more = ""): string {
  return `[mcp.${name}]\ncommand = "${process.execPath}"\nargs = ${JSON.stringify(args)}\n${more}\n`;
}

/** Starts a Node program that serves MCP over HTTP on `$PORT`. */
export async function startRemote(args: string[], port = "0") {
  const preload = `--import=data:text/javascript,${encodeURIComponent(ON_LOOPBACK)}`;
  const child = spawn(process.execPath, [preload, ...args], {
    env: { PORT: port },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const stop = () => (child.kill("SIGKILL"), exited);
  onTestFinished(async () => void (await stop()));
  const log: string[] = [];
  createInterface(child.stdout).on("line", (line) => log.push(line));
  const listening = () => log.find((line) => line.startsWith("port "));
  await expect.poll(listening).toBeDefined();
  return { url: new URL(`http://127.0.0.1:${listening()?.slice(5)}/mcp`), log, stop };
}

/** Opens a chat whose scripted agent stays in each turn until Stop. Only dangerous calls get a card. */
export async function openChat(settings: (scratch: Scratch) => string): Promise<Chat> {
  const scratch = new Scratch().reply({ say: "Working" }, "await_cancel");
  scratch.addSettings(settings(scratch));
  const chat = await Chat.open(scratch);
  await chat.host.call("guard.set_mode", { project: chat.project, mode: "only-dangerous" });
  return chat;
}

/** Begins a turn, and returns the shims that the agent was last given, by their servers' names. */
export async function beginTurn(chat: Chat): Promise<Record<string, Program>> {
  const prompts = chat.scratch.prompts().length;
  await chat.send("Go");
  await expect.poll(() => chat.scratch.prompts().length).toBeGreaterThan(prompts);
  const { mcpServers } = chat.scratch.journal().findLast((it) => it.params?.mcpServers).params;
  return Object.fromEntries(mcpServers.map((it: Program & { name: string }) => [it.name, it]));
}

export async function endTurn(chat: Chat): Promise<void> {
  await chat.host.call("chat.stop", { thread: chat.thread });
  await expect.poll(async () => (await chat.state()).activity).toBe("idle");
}
