// Adds the MCP project's reference servers to a scratch machine's settings.

import { checkout, type Scratch } from "./scratch";

/** The settings end in the server's table, so that a caller can add keys to it. */
export function referenceServer(
  scratch: Scratch,
  name: string,
  kind: "everything" | "filesystem",
): void {
  const program = `${checkout}/tests/agents/node_modules/@modelcontextprotocol/server-${kind}/dist/index.js`;
  const args = [program, kind === "filesystem" ? scratch.project : "stdio"];
  scratch.addSettings(`[mcp.${name}]\ncommand = "node"\nargs = ${JSON.stringify(args)}\n`);
}
