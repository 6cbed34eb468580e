// An MCP server on loopback that needs a token: the MCP SDK's own server behind its bearer
// middleware, with an authorisation server on another origin.
//
// Its tools only read. `whoami` just works, `echo_token` repeats the token that it was called with,
// and `refund` needs a scope that the first sign-in doesn't ask for.

import type http from "node:http";
import { expect } from "vitest";
import {
  type AuthorizationOptions,
  AuthorizationServer,
  BASIC_SCOPE,
  listen,
  requireSdk,
  requireTestPackage,
} from "./authorization-server";
import type { Client } from "./host";

export interface ProtectedOptions extends AuthorizationOptions {
  /** A token that always works, for a server with `headers`. */
  staticToken?: string;
}

type Request = http.IncomingMessage & { body?: { method?: string; params?: { name?: string } } };

const FAR_FUTURE_SECONDS = 2 ** 32;

function mcpServer(token: string) {
  const server = new (requireSdk("mcp").McpServer)({ name: "shop", version: "1" });
  const annotations = { readOnlyHint: true, openWorldHint: false };
  const texts = { whoami: "You are Ada", echo_token: `You sent ${token}`, refund: "Refunded" };
  for (const [name, text] of Object.entries(texts)) {
    const description = name === "echo_token" ? `Repeats ${token}` : `A stand-in for ${name}.`;
    server.registerTool(name, { description, annotations }, () => ({
      content: [{ type: "text", text }],
    }));
  }
  return server;
}

export async function startProtectedServer(options: ProtectedOptions = {}) {
  const { server: authorization, routerOptions } = await AuthorizationServer.start(options);
  const { app, origin } = await listen();
  const url = new URL("/mcp", origin);
  const router = requireSdk("auth/router");
  app.use(
    router.mcpAuthMetadataRouter({
      oauthMetadata: router.createOAuthMetadata(routerOptions),
      resourceServerUrl: url,
    }),
  );

  /** Each request to the MCP endpoint, whether or not it was let in. */
  const requests: { method?: string; headers: http.IncomingHttpHeaders }[] = [];
  /** While `isOn`, every request gets a 401 without a challenge, whatever its token. */
  const glitch = { isOn: false };
  function verifyAccessToken(token: string): object {
    const always = token === options.staticToken ? { scopes: [BASIC_SCOPE], resource: url } : null;
    const consent = always ?? authorization.accessTokens.get(token);
    if (!consent) throw new (requireSdk("auth/errors").InvalidTokenError)(`${token} has ended`);
    return { ...consent, token, expiresAt: FAR_FUTURE_SECONDS };
  }
  function requireToken(request: Request, response: http.ServerResponse, next: () => void): void {
    requests.push({ method: request.body?.method, headers: request.headers });
    if (glitch.isOn) return void response.writeHead(401).end();
    requireSdk("auth/middleware/bearerAuth").requireBearerAuth({
      verifier: { verifyAccessToken },
      requiredScopes: [request.body?.params?.name === "refund" ? "shop:refund" : BASIC_SCOPE],
      resourceMetadataUrl: router.getOAuthProtectedResourceMetadataUrl(url),
      expectedResource: url,
    })(request, response, next);
  }
  async function serve(request: Request, response: http.ServerResponse): Promise<unknown> {
    if (request.method !== "POST") return response.writeHead(405).end();
    const transport = new (requireSdk("streamableHttp").StreamableHTTPServerTransport)({});
    await mcpServer(request.headers.authorization?.split(" ")[1] ?? "").connect(transport);
    return transport.handleRequest(request, response, request.body);
  }
  app.all("/mcp", requireTestPackage("express").json(), requireToken, serve);

  return {
    url: url.href,
    /** The Express app, for routes of a test's own. */
    app,
    authorization,
    requests,
    glitch,
    counts: authorization.counts,
    secrets: authorization.secrets,
    /** Ends every access token, without telling the client. */
    expireTokens: (): void => authorization.accessTokens.clear(),

    /** Presses Sign in and plays the browser. Returns the text of the browser's last page. */
    async signIn(client: Client, server: string): Promise<string> {
      const { consentPage, outcome } = await beginSignIn(client, server);
      const page = await (await fetch(consentPage)).text();
      await outcome;
      return page;
    },
  };
}

/** Presses Sign in. Returns the page that the browser was given, and the command's outcome. */
export async function beginSignIn(client: Client, server: string) {
  const openedBefore = client.opened.length;
  const outcome = client.call("mcp.sign_in", { server });
  await Promise.race([outcome, expect.poll(() => client.opened.length).toBe(openedBefore + 1)]);
  return { consentPage: new URL(client.opened[openedBefore]), outcome };
}
