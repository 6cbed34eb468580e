// Files, names and terminal output that try to run script or fetch something. The page is served
// without its content security policy, which must not be the only thing that stops them.

import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { Window } from "../rig/chromium";
import { seed } from "../rig/history";
import { pdfOf } from "../rig/pdf";
import { Scratch } from "../rig/scratch";

const RUN = "top.document.title='ran'";

/** Opens a window after `plant` has put the address of the test's own server into the project. */
async function openWithTrap(plant: (scratch: Scratch, url: string) => unknown) {
  const requests: unknown[] = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const scratch = new Scratch();
  plant(scratch, url);
  const app = await Window.open(scratch, { bypassCSP: true });
  await app.page.context().grantPermissions(["local-network-access"], { origin: app.page.url() });

  async function expectNoEffect(): Promise<void> {
    // This request must get through, and it arrives after any that the page made before.
    await app.page.evaluate((it) => fetch(it, { mode: "no-cors" }).then(() => {}), `${url}/last`);
    expect([requests, app.host.opened, await app.page.title()]).toEqual([
      ["/last"],
      [],
      "Sightline",
    ]);
  }
  return { app, scratch, url, expectNoEffect };
}

test("Markdown, SVG, HTML and PDF files run nothing and fetch nothing", async () => {
  const { app, expectNoEffect } = await openWithTrap((scratch, url) => {
    const html = `<img src="${url}/img" onerror="${RUN}"><script>${RUN}</script>
      <iframe src="${url}/frame"></iframe><link rel="stylesheet" href="${url}/style"/>
      <meta http-equiv="refresh" content="0;url=${url}/refresh"/>`.replace('">', '"/>');
    const svg = `<?xml-stylesheet href="${url}/sheet"?>
      <svg xmlns="http://www.w3.org/2000/svg" width="30" height="20" onload="${RUN}">
      <script>${RUN}</script><style>@import "${url}/import";</style>
      <image href="${url}/image" width="9" height="9"/><use href="${url}/use#a"/>
      <foreignObject width="9" height="9"><p xmlns="http://www.w3.org/1999/xhtml">${html}</p></foreignObject></svg>`;
    const markdown = [
      `![web](${url}/web) ![local](a.svg) ![](//${url.slice(7)}/bare) ![data](data:image/svg+xml,a)`,
      `[script](javascript:${RUN}) [spaced](<java\tscript:${RUN}>) [page](data:text/html,a)`,
      html,
      `<details open ontoggle="${RUN}" style="background: url(${url}/fold)" id="app"><summary>
       <img src="a.svg" alt="tag" srcset="${url}/set 1x" onload="${RUN}"></summary>
       <picture><source srcset="${url}/source"><img src="${url}/inner"></picture>
       <table background="${url}/table"><tr><td><a href="javascript:${RUN}" ping="${url}/ping">anchor</a>
       <video poster="${url}/poster"></video><svg onload="${RUN}"/></details>`,
    ];
    const actions = `/OpenAction << /S /JavaScript /JS (${RUN}) /Next << /S /URI /URI (${url}/pdf) >> >>`;
    const pdf = pdfOf("A page").replace("/Type /Catalog", `/Type /Catalog ${actions}`);
    const files = { "a.html": html, "a.svg": svg, "a.md": markdown.join("\n\n"), "a.pdf": pdf };
    for (const [name, text] of Object.entries(files)) scratch.write(scratch.inProject(name), text);
  });
  const viewer = app.get("region", "Viewer");

  for (const [name, shown] of [
    ["a.html", "<iframe"],
    ["a.svg", "30 × 20 pixels"],
    ["a.pdf", "A page"],
    ["a.md", "<iframe"],
  ]) {
    await app.get("treeitem", name).click();
    await expect.poll(() => viewer.innerText()).toContain(shown);
    expect(await viewer.locator("iframe, script, link, meta, object, embed").count()).toBe(0);
  }
  await app.get("img", "local").waitFor();
  await app.get("img", "tag").waitFor();
  expect(await viewer.locator("video, source, [onload], [ontoggle], [srcset], #app").count()).toBe(
    0,
  );
  for (const words of ["script", "spaced", "page", "anchor"])
    await viewer.getByText(words, { exact: true }).click();

  await expectNoEffect();
});

test.skipIf(process.platform === "win32")(
  "a file's name stays text wherever it is shown",
  async () => {
    const name = `<img src=x onerror="${RUN}">{$x}$(a)\u202egnp.txt`;
    const shown = name.replace("\u202e", "‹U+202E›");
    const { app, expectNoEffect } = await openWithTrap((scratch) => {
      scratch.write(scratch.inProject(name), "before");
      const call = { toolCallId: "1", title: name, kind: "edit", locations: [{ path: name }] };
      scratch.reply(
        { update: { sessionUpdate: "tool_call", ...call } },
        { write: [name, "after"] },
      );
    });

    await app.get("treeitem", shown).click();
    await app.get("textbox", `Contents of ${shown}`).waitFor();
    await app.choose(shown, "Add to chat context");
    await expect.poll(app.chips).toEqual([shown]);
    await app.send(name);
    await app.get("button", "Undo turn").click();
    await expect.poll(() => app.page.getByRole("dialog").innerText()).toContain(shown);

    expect(await app.page.locator("img[onerror]").count()).toBe(0);
    await expectNoEffect();
  },
);

test.skipIf(process.platform === "win32")(
  "terminal escapes reach neither the clipboard, nor the web, nor the program's input",
  async () => {
    const { app, scratch, expectNoEffect } = await openWithTrap((scratch, url) => {
      const escapes = [
        `]52;c;${btoa("planted")}\x07`,
        "]52;c;?\x07",
        `]0;<img src=x onerror="${RUN}">planted\x07`,
        "[21t",
        "[20t",
        "P$qplanted\x1b\\",
        "P+q706c616e746564\x1b\\",
        `]1337;File=inline=1:${btoa("planted")}\x07`,
        `]7;${url}/folder\x07`,
        `]8;;javascript:${RUN}\x07a link\x1b]8;;\x07\r\n`,
        // The answer to this query, which ends in R, comes after all the other answers.
        "[6n",
      ];
      const file = scratch.write("escapes", escapes.map((it) => `\x1b${it}`).join(""));
      scratch.reply().terminal(`stty raw -echo; cat '${file}'; cat > '${scratch.root}/typed'`);
      scratch.write("typed", "");
    });
    await app.page.evaluate(() => navigator.clipboard.writeText("the user's"));
    await expect.poll(() => app.get("button", "Agent: Scripted").count()).toBe(1);
    await app.get("button", "More tabs").click();
    await app.get("menuitem", "Scripted in a terminal").click();

    const typed = () => scratch.read("../../typed").replaceAll("\x1b", "^");
    await expect.poll(typed).toMatch(/R$/);
    await app.page.locator(".xterm-screen").click({ position: { x: 20, y: 8 } });

    expect(typed()).toBe("^P0$r^\\^[2;1R");
    expect(await app.clipboard()).toBe("the user's");
    expect(await app.page.getByRole("dialog").count()).toBe(0);
    await expectNoEffect();
  },
);

test("a runaway reply shows its end while it streams, and its start once it is finished", async () => {
  const scratch = new Scratch();
  const [more, end] = ["more", "end"].map((name) => `${scratch.root}/${name}`);
  const filler = (count: number) => "Some **words** that go on.\n\n".repeat(count);
  scratch.reply(
    { say: `Begun.\n\n${filler(100_000)}Middle.\n\n` },
    { await_file: more },
    { say: `${filler(2000)}Ended.` },
    { await_file: end },
  );
  const app = await Window.open(scratch);
  await app.send("go");

  await expect.poll(app.conversation).toMatch(/only its end shows.*Middle\./s);
  scratch.write(more, "");
  await expect.poll(app.conversation).toContain("Ended.");
  expect(await app.conversation()).not.toMatch(/Begun|Middle/);
  scratch.write(end, "");
  await expect.poll(app.conversation).toContain("Begun.");
  expect(await app.conversation()).not.toContain("only its end shows");
});

test("a runaway reply opens a part at a time, and can be copied whole", async () => {
  const scratch = new Scratch().reply();
  const reply = "Some **words** that go on.\n\n".repeat(100_000);
  await seed(scratch, [{ title: "Runaway", messages: ["go", reply] }]);
  const app = await Window.open(scratch);
  const drawn = () => app.get("log", "Conversation").locator("strong").count();

  await expect.poll(drawn).toBe(3571);
  await app.page.locator("button", { hasText: "Show more" }).click();
  await expect.poll(drawn).toBe(7143);
  await app.page.getByLabel("Copy the reply").click();
  await expect.poll(async () => (await app.clipboard()) === reply).toBe(true);
});
