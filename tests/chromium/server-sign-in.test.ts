// Checks signing in to an MCP server on the Agents page, and a server's headers in the settings form.

import fs from "node:fs";
import { expect, test } from "vitest";
import { MASK } from "../../ui/src/ipc/generated";
import { PHONE, Window } from "../rig/chromium";
import { startProtectedServer } from "../rig/protected-server";
import { Scratch } from "../rig/scratch";

// The MCP SDK is installed with the published agents, which is on Linux only.
test.runIf(process.platform === "linux")(
  "a server is signed in to by keyboard, and out of by touch",
  async () => {
    const scratch = new Scratch();
    const shop = await startProtectedServer();
    scratch.addSettings(`[mcp.gone]\ncommand = "gone"\n[mcp.shop]\nurl = "${shop.url}"\n`);
    const app = await Window.open(scratch, PHONE);
    const row = () => app.get("listitem", "shop").innerText();
    async function pressSignIn(): Promise<string> {
      const count = app.host.opened.length;
      await expect.poll(app.focused).toBe("Sign in");
      await app.page.keyboard.press("Enter");
      await expect.poll(() => app.host.opened).toHaveLength(count + 1);
      return app.host.opened[count];
    }

    await app.perform("Manage agents");
    await app.get("button", "Sign in").focus();
    expect(await app.get("listitem", "gone").getByRole("button").count()).toBe(0);
    expect(app.host.opened).toEqual([]);
    await pressSignIn();
    await expect.poll(app.focused).toBe("Cancel");
    await app.page.keyboard.press("Enter");

    shop.authorization.consentError = { error: "access_denied" };
    await fetch(await pressSignIn());
    await expect.poll(row).toContain("access was denied in the browser");
    expect(await app.violations()).toEqual([]);

    shop.authorization.consentError = null;
    await fetch(await pressSignIn());
    await expect.poll(row).toMatch(/^shop\s+Signed in\s+Works, with 3 tools\s+Sign out$/);
    await app.tap("button", "Sign out");
    await expect.poll(row).toMatch(/^shop\s+Not signed in\s+Sign in$/);
    expect(app.host.keychain?.entries.size).toBe(0);
  },
);

test("the form changes a server's headers without showing or losing a written key", async () => {
  const scratch = new Scratch();
  scratch.addSettings(
    '[mcp.shop]\nurl = "https://shop.invalid/"\nheaders = { X-Key = "badger-teapot" }\n',
  );
  const app = await Window.open(scratch);
  const headers = app.get("textbox", "Headers, one Name: value a line");
  await app.perform("Settings");
  await app.get("button", "Edit shop").click();
  expect(await headers.inputValue()).toBe(`X-Key: ${MASK}`);

  await headers.fill(`X-Other: ${MASK}`);
  await app.get("button", "Save").click();
  await expect.poll(() => app.get("alert").innerText()).toContain("needs its real value");
  await headers.fill(`X-Key: ${MASK}\nAuthorization: Bearer \${SHOP}`);
  await app.page.getByText("Sign-in details").click();
  await app.get("textbox", "Port for the browser’s answer").fill("8123");
  await app.get("button", "Save").click();
  await app.get("dialog").waitFor({ state: "detached" });

  expect(fs.readFileSync(`${scratch.data}/settings.toml`, "utf8")).toMatch(
    /X-Key = "badger-teapot" ?, Authorization = "Bearer \$\{SHOP\}" \}\ncallback_port = 8123/,
  );
});
