// An OAuth authorisation server on loopback: the MCP SDK's own router, over a provider whose
// refresh tokens work once. It consents at once, unless a test says otherwise.

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import { createRequire } from "node:module";
import type { AddressInfo } from "node:net";
import { onTestFinished } from "vitest";
import { checkout } from "./scratch";

/** Loads a package that is installed with the published agents, and so has no types here. */
export const requireTestPackage = createRequire(`${checkout}/tests/agents/package.json`);
export const requireSdk = (file: string) =>
  requireTestPackage(`@modelcontextprotocol/sdk/server/${file}.js`);

export const BASIC_SCOPE = "shop:read";

interface OAuthClient {
  client_id: string;
  client_secret?: string;
  redirect_uris: string[];
}

interface Consent {
  scopes: string[];
  resource?: URL;
  state: string;
  codeChallenge: string;
  redirectUri: string;
}

export interface AuthorizationOptions {
  /** The only client, which takes the place of dynamic registration. */
  client?: OAuthClient;
  /** The `expires_in` of each access token. The default is an hour. */
  seconds?: number;
}

/** Starts an Express app on a free loopback port, for as long as the test runs. */
export async function listen() {
  const app = requireTestPackage("express")();
  const server = http.createServer(app);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { app, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

export class AuthorizationServer {
  readonly counts = { signIns: 0, refreshes: 0, revocations: 0 };
  /** Every token that was issued. They look like no known kind of key, so no pattern masks them. */
  readonly secrets: string[] = [];
  /** The headers of every request. */
  readonly headers: http.IncomingHttpHeaders[] = [];
  /** The valid access tokens and refresh tokens, each with what it was issued for. */
  readonly accessTokens = new Map<string, Consent>();
  readonly refreshTokens = new Map<string, Consent>();
  /** An OAuth error to send the browser back with, in place of a code. */
  consentError: { error: string; error_description?: string } | null = null;
  /** How the token endpoint fails, if it does. */
  outage: "hang-up" | 503 | null = null;
  /** What each refresh waits for, after it has spent its refresh token. */
  refreshGate: () => Promise<unknown> = async () => {};
  origin = "";
  readonly #codes = new Map<string, Consent>();

  private constructor(readonly options: AuthorizationOptions) {}

  /** Returns the server, and the options from which the SDK makes its metadata. */
  static async start(options: AuthorizationOptions) {
    const server = new AuthorizationServer(options);
    const { app, origin } = await listen();
    server.origin = origin;
    app.use((request: http.IncomingMessage, response: http.ServerResponse, next: () => void) => {
      server.headers.push(request.headers);
      if (request.url !== "/token" || !server.outage) next();
      else if (server.outage === "hang-up") response.destroy();
      else response.writeHead(server.outage).end("<h1>Down for maintenance</h1>");
    });
    const routerOptions = { provider: server.#provider(), issuerUrl: new URL(origin) };
    app.use(requireSdk("auth/router").mcpAuthRouter(routerOptions));
    return { server, routerOptions };
  }

  #provider(): object {
    const { InvalidGrantError } = requireSdk("auth/errors");
    const fixed = this.options.client;
    const clients = new Map(fixed ? [[fixed.client_id, fixed]] : []);
    const registerClient = (client: OAuthClient) => (clients.set(client.client_id, client), client);
    /** Spends a code or a refresh token, which must come with the resource that it was issued for. */
    const spend = (from: Map<string, Consent>, key: string, resource?: URL): Consent => {
      const consent = from.get(key);
      from.delete(key);
      if (consent && resource && consent.resource?.href === resource.href) return consent;
      throw new InvalidGrantError(`${key} is not valid`);
    };
    return {
      clientsStore: {
        getClient: (id: string) => clients.get(id),
        ...(!fixed && { registerClient }),
      },
      authorize: (_: OAuthClient, consent: Consent, response: { redirect(to: string): void }) => {
        const code = randomBytes(8).toString("hex");
        this.#codes.set(code, consent);
        const answer = { ...(this.consentError ?? { code }), state: consent.state };
        response.redirect(`${consent.redirectUri}?${new URLSearchParams(answer)}`);
      },
      challengeForAuthorizationCode: (_: OAuthClient, code: string) =>
        this.#codes.get(code)?.codeChallenge,
      exchangeAuthorizationCode: (
        ...[, code, , , resource]: [never, string, never, never, URL]
      ) => {
        this.counts.signIns++;
        return this.#issue(spend(this.#codes, code, resource));
      },
      exchangeRefreshToken: async (...[, token, , resource]: [never, string, never, URL]) => {
        this.counts.refreshes++;
        const consent = spend(this.refreshTokens, token, resource);
        await this.refreshGate();
        return this.#issue(consent);
      },
      revokeToken: (_: OAuthClient, { token }: { token: string }) => {
        if (this.accessTokens.delete(token) || this.refreshTokens.delete(token))
          this.counts.revocations++;
      },
    };
  }

  #issue(consent: Consent): object {
    const [access, refresh] = [this.accessTokens, this.refreshTokens].map((valid) => {
      const token = `otter${randomBytes(6).readUIntBE(0, 6)}`;
      valid.set(token, consent);
      this.secrets.push(token);
      return token;
    });
    const expires_in = this.options.seconds ?? 3600;
    return { token_type: "Bearer", access_token: access, refresh_token: refresh, expires_in };
  }
}
