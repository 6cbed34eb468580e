// Checks the sign-in to an MCP server itself: the browser's way back, its errors, and the keychain.

import { once } from "node:events";
import net from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../rig/authorization-server";
import { Host, type HostOptions } from "../rig/host";
import { beginSignIn, type ProtectedOptions, startProtectedServer } from "../rig/protected-server";
import { Scratch } from "../rig/scratch";

async function start(options: ProtectedOptions & HostOptions = {}) {
  const scratch = new Scratch();
  const shop = await startProtectedServer(options);
  scratch.addSettings(`[mcp.shop]\nurl = "${shop.url}"\n`);
  const host = new Host(scratch, options);
  const state = async () => (await host.call("mcp.sign_in_states", {})).shop;
  return { scratch, shop, host, state };
}

const failure = (id: string, args: object = {}) => ({
  code: "server-sign-in-failed",
  args: { cause: { id, args } },
});

test("stray visits end nothing, each failure is named, and the listener goes with the sign-in", async () => {
  const { shop, host, state } = await start();
  const { consentPage, outcome } = await beginSignIn(host, "shop");
  const callback = new URL(consentPage.searchParams.get("redirect_uri") ?? "");
  expect(Object.fromEntries(consentPage.searchParams)).toMatchObject({
    code_challenge_method: "S256",
    resource: shop.url,
    scope: "shop:read",
  });

  const silent = net.connect(Number(callback.port), callback.hostname);
  await once(silent, "connect");
  onTestFinished(() => void silent.destroy());
  for (const stray of ["/favicon.ico", "/callback", "/other?code=1"])
    expect((await fetch(new URL(stray, callback))).status).toBe(404);
  const wrongState = await fetch(`${callback}?code=1&state=earlier`);
  expect(await wrongState.text()).toContain("belongs to another sign-in");
  expect(await state()).toBe("waiting");

  // A second sign-in replaces the first, and Cancel ends the second.
  const second = await beginSignIn(host, "shop");
  await outcome;
  expect(await state()).toBe("waiting");
  await host.call("mcp.cancel_sign_in", { server: "shop" });
  await second.outcome;
  await expect(fetch(second.consentPage)).rejects.toMatchObject({
    cause: { code: "ECONNREFUSED" },
  });

  shop.authorization.consentError = { error: "access_denied" };
  await expect(shop.signIn(host, "shop")).rejects.toMatchObject(failure("cause-sign-in-denied"));

  shop.authorization.consentError = { error: "server_error", error_description: "<b>oops</b>" };
  const broken = await beginSignIn(host, "shop");
  expect(await (await fetch(broken.consentPage)).text()).toContain("&lt;b&gt;oops&lt;/b&gt;");
  await expect(broken.outcome).rejects.toMatchObject(failure("cause-server-said"));

  shop.authorization.consentError = null;
  shop.authorization.outage = 503;
  await expect(shop.signIn(host, "shop")).rejects.toMatchObject(
    failure("cause-server-said", { answer: "HTTP 503 Service Unavailable" }),
  );
  expect(host.keychain?.entries.size).toBe(0);

  shop.authorization.outage = null;
  expect(await shop.signIn(host, "shop")).toContain("You are signed in to “shop”");
  expect(await state()).toBe("signed-in");
  expect(host.keychain?.entries.size).toBe(1);

  await host.call("mcp.sign_out", { server: "shop" });
  expect(await state()).toBe("needed");
  expect([host.keychain?.entries.size, shop.counts.revocations]).toEqual([0, 2]);
});

test("a server without registration takes a client from the settings, even with no keychain", async () => {
  const client = {
    client_id: "by-hand",
    client_secret: "walrus-umbrella",
    redirect_uris: ["http://127.0.0.1/callback"],
  };
  const { scratch, shop, host, state } = await start({ client, keychain: false });
  const signIn = () => shop.signIn(host, "shop");
  await expect(signIn()).rejects.toMatchObject(failure("cause-sign-in-no-registration"));

  scratch.addSettings('client_id = "by-hand"\nclient_secret_env = "SHOP_APP"\n');
  await expect(signIn()).rejects.toMatchObject(failure("cause-variable-unset"));

  const taken = net.createServer();
  await once(taken.listen(0, "127.0.0.1"), "listening");
  const { port } = taken.address() as net.AddressInfo;
  scratch.export({ SHOP_APP: client.client_secret });
  scratch.addSettings(`callback_port = ${port}\nscopes = ["shop:refund", "shop:read"]\n`);
  await host.call("agent.list", { afresh: true });
  await expect(signIn()).rejects.toMatchObject(failure("cause-sign-in-port", { port: `${port}` }));
  expect(host.opened).toEqual([]);

  await once(taken.close(), "close");
  await signIn();
  expect(Object.fromEntries(new URL(host.opened[0]).searchParams)).toMatchObject({
    redirect_uri: `http://127.0.0.1:${port}/callback`,
    scope: "shop:read shop:refund",
  });
  expect(await state()).toBe("signed-in-for-this-run");
  await host.call("mcp.sign_out", { server: "shop" });
  expect(shop.counts.revocations).toBe(2);
  expect(shop.secrets.flatMap((secret) => scratch.filesContaining(secret, scratch.root))).toEqual(
    [],
  );
});

test("no browser opens for a server without OAuth, or for a page that isn't on the web", async () => {
  const scratch = new Scratch();
  const [plain, odd] = [await listen(), await listen()];
  const metadata = {
    issuer: odd.origin,
    authorization_endpoint: `file://${scratch.root}/page.html`,
    token_endpoint: `${odd.origin}/token`,
  };
  odd.app.get(
    "/.well-known/oauth-authorization-server",
    (_: never, to: { json(it: object): void }) => to.json(metadata),
  );
  scratch.addSettings(`[mcp.plain]\nurl = "${plain.origin}"\n[mcp.odd]\nurl = "${odd.origin}"\n`);
  const host = new Host(scratch);
  const signIn = (server: string) => expect(host.call("mcp.sign_in", { server })).rejects;

  await signIn("plain").toMatchObject(failure("cause-sign-in-not-offered"));
  await signIn("odd").toMatchObject(failure("cause-sign-in-insecure", { address: "file:" }));
  await signIn("other").toMatchObject({ code: "server-not-remote" });
  expect(host.opened).toEqual([]);
});
