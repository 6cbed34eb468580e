// A made-up internet: a proxy of the user's on loopback, which answers for every host by itself.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net, { type AddressInfo } from "node:net";
import path from "node:path";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import tls from "node:tls";
import { onTestFinished } from "vitest";
import type { Scratch } from "./scratch";

export interface Received {
  /** The host and the path, without a scheme. */
  address: string;
  body: string;
}

export class TestNetwork {
  /** Each request that has left the machine, or that has reached the local service. */
  readonly received: Received[] = [];
  /** What is served, by host and path. An object becomes JSON, and any other address gives 404. */
  readonly pages = new Map<string, string | Buffer | object>();
  /** The port of a service on loopback, such as a database. */
  localPort = 0;
  readonly #server = http.createServer((request, response) => this.#answer(request, response));
  readonly #sockets = new Set<Duplex>();
  #certificate?: tls.SecureContext;

  /** Starts the proxy, and names it in the scratch shell's startup file. */
  static async behind(scratch: Scratch): Promise<TestNetwork> {
    const network = new TestNetwork();
    const server = network.#server;
    server.on("connect", (request, socket) => network.#tunnel(request.url ?? "", socket));
    server.on("connection", (socket) => network.#sockets.add(socket));
    const local = net.createServer((socket) => server.emit("connection", socket));
    for (const listener of [server, local])
      await once(listener.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => {
      server.close();
      local.close();
      for (const socket of network.#sockets) socket.destroy();
    });
    network.localPort = (local.address() as AddressInfo).port;
    const proxy = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    scratch.export({ http_proxy: proxy, https_proxy: proxy, no_proxy: "localhost,127.0.0.1" });
    return network;
  }

  /** Answers https for `host` too, with a certificate that only the scratch machine trusts. */
  serveHttps(scratch: Scratch, host: string): void {
    const folder = path.dirname(scratch.write("home/certificates/README", ""));
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
    for (const args of [
      "-subj /CN=Test -keyout ca.key -out ca.crt",
      `-subj /CN=${host} -keyout host.key -out host.crt -CA ca.crt -CAkey ca.key` +
        ` -addext subjectAltName=DNS:${host} -addext basicConstraints=CA:FALSE`,
    ]) {
      execFileSync("openssl", `${request} ${args}`.split(" "), { cwd: folder, stdio: "pipe" });
    }
    const read = (name: string) => fs.readFileSync(path.join(folder, name));
    this.#certificate = tls.createSecureContext({ key: read("host.key"), cert: read("host.crt") });
    const authority = path.join(folder, "ca.crt");
    scratch.export({ NODE_EXTRA_CA_CERTS: authority, SSL_CERT_FILE: authority });
  }

  readonly addresses = (): string[] => this.received.map((it) => it.address);

  #tunnel(target: string, socket: Duplex): void {
    socket.on("error", () => {});
    const isSecure = target.endsWith(":443");
    const secureContext = this.#certificate;
    if (isSecure && !secureContext) return void socket.end("HTTP/1.1 502 Bad Gateway\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const inner = isSecure ? new tls.TLSSocket(socket, { isServer: true, secureContext }) : socket;
    this.#server.emit("connection", inner);
  }

  async #answer(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { hostname, pathname } = new URL(request.url ?? "", `http://${request.headers.host}`);
    const address = hostname + pathname;
    this.received.push({ address, body: await text(request).catch(() => "") });
    const page = this.pages.get(address);
    if (page === undefined) return void response.writeHead(404).end();
    if (Buffer.isBuffer(page)) return void response.end(page);
    const isText = typeof page === "string";
    response.setHeader("content-type", isText ? "text/html" : "application/json");
    response.end(isText ? page : JSON.stringify(page));
  }
}
