// A stand-in for a project's dev server, which a test tells what to print and when to exit.

import fs from "node:fs";
import { vi } from "vitest";
import { patience, type Scratch } from "./scratch";

const SOURCE = `
const server = require("http").createServer(async (request, response) => {
  const { text, status } = await require("stream/consumers").json(request);
  process.stdout.write(text, () => response.end(() => status && process.exit(status)));
});
server.listen(0, "127.0.0.1", () => {
  require("fs").writeFileSync(process.argv[2], String(server.address().port));
  console.log("\\x1b[1;32mready\\x1b[0m");
});
`;

export class DevServer {
  readonly #portFile: string;

  /** Installs the server as the command `serve`, and as the project's script `npm run dev`. */
  constructor(scratch: Scratch) {
    this.#portFile = scratch.write("port", "");
    const args = [process.execPath, scratch.write("bin/server.cjs", SOURCE), this.#portFile];
    const script = `#!/bin/sh\nexec '${args.join("' '")}'\n`;
    for (const program of ["serve", "npm"]) scratch.write(`bin/${program}`, script, 0o755);
    scratch.write(scratch.inProject("package.json"), {
      scripts: { dev: "vite", format: "prettier ." },
    });
  }

  /** Waits for the port that the server's latest start has opened. */
  port(): Promise<string> {
    return vi.waitUntil(() => fs.readFileSync(this.#portFile, "utf8"), { timeout: patience });
  }

  /** Makes the server print `text`, and then exit if it is given a status. */
  async print(text: string, status?: number): Promise<void> {
    const address = `http://127.0.0.1:${await this.port()}`;
    if (status) fs.writeFileSync(this.#portFile, "");
    await fetch(address, { method: "POST", body: JSON.stringify({ text, status }) });
  }
}
