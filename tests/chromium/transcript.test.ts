// Checks how a conversation is drawn: Markdown, links, cards, scrolling and cost.

import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import type { Event } from "../../ui/src/ipc/generated";
import { burst } from "../rig/burst";
import { boxOf, Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

test("Markdown is shown faithfully, and its code is highlighted and copied exactly", async () => {
  const code = 'fn main() {\n\tprintln!("<b> &amp;");\n}';
  const markdown = [
    "# Title",
    "A *b***c**, `x<y> &amp;`, Vec<String> &amp; 1 &lt; 2 &amp;lt; \\*not\\* ~5 or 10~20",
    "3. three\n   - [x] nested\n4. four",
    "> quoted\n> twice",
    "| k | v |\n|---|--:|\n| a\\|b | 1 |",
    "```rust\n" + code + "\n```",
  ];
  const app = await Window.open(new Scratch().reply({ stream: markdown.join("\n\n") }));

  await app.send("hi");

  const reply = app.get("article", "Scripted");
  await expect.poll(() => reply.locator("pre").textContent()).toBe(code);
  expect(await reply.getByRole("heading").innerText()).toBe("Title");
  expect(await reply.locator("p").first().innerText()).toBe(
    "A bc, x<y> &amp;, Vec<String> & 1 < 2 &lt; *not* ~5 or 10~20",
  );
  expect(await reply.locator("ol[start='3'] > li").allInnerTexts()).toEqual([
    "three\nnested",
    "four",
  ]);
  expect(await reply.locator("blockquote").innerText()).toBe("quoted\ntwice");
  expect(await reply.getByRole("cell").allInnerTexts()).toEqual(["a|b", "1"]);
  await expect.poll(() => reply.locator(".tok-keyword").allInnerTexts()).toEqual(["fn"]);
  await app.get("button", "Copy code").click();
  await expect.poll(app.clipboard).toBe(code);
  await app.get("button", "Copy the reply").click();
  await expect.poll(app.clipboard).toBe(markdown.join("\n\n"));
});

test("what a model or a user writes runs nothing and fetches nothing", async () => {
  const requests: unknown[] = [];
  const server = http.createServer((request, response) => {
    requests.push(request.url);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const hostile = [
    `![pixel](${url}/markdown.png)`,
    `<img src="${url}/tag.png" onerror="document.title = 'ran'">`,
    `<script>document.title = 'ran'</script><style>body { background: url(${url}/style) }</style>`,
    "[click](javascript:document.title='ran')",
    `${">".repeat(20)} deep`,
  ].join("\n\n");
  const app = await Window.open(
    new Scratch().reply(
      { say: hostile },
      { think: hostile },
      { say: "> ".repeat(20_000) },
      { say: "The end" },
    ),
  );

  await app.send(hostile);

  await expect.poll(app.conversation).toContain("The end");
  const reply = app.get("article", "Scripted").first();
  await app.get("log", "Conversation").press("Home");
  await reply.getByText("click", { exact: true }).click();
  expect(await reply.innerText()).toContain(`<img src="${url}/tag.png"`);
  expect(await app.get("log", "Conversation").locator("img, script, style").count()).toBe(0);
  // The content security policy also blocks a request that bypasses the renderer.
  await app.page.evaluate(
    (src) => new Promise((onerror) => Object.assign(new Image(), { onerror, src })),
    `${url}/direct.png`,
  );
  expect([requests, app.host.opened, await app.page.title()]).toEqual([[], [], "Sightline"]);
});

test("a link goes to the browser, after showing its address, and the chat stays", async () => {
  const app = await Window.open(
    new Scratch().reply({
      say: "See http://example.com/plain or [the docs](https://example.com/else).",
    }),
  );
  await app.send("hi");

  await app.get("link", "http://example.com/plain").click();
  await app.get("link", "the docs").click();
  expect(await app.get("dialog", "Open this link?").innerText()).toContain(
    "https://example.com/else",
  );
  await expect.poll(() => app.host.opened).toEqual(["http://example.com/plain"]);
  await app.get("button", "Open in browser").click();

  await expect
    .poll(() => app.host.opened)
    .toEqual(["http://example.com/plain", "https://example.com/else"]);
  expect(await app.conversation()).toContain("the docs");
});

test("an approval shows the whole command, hides nothing and leaves the focus alone", async () => {
  const command = ["echo 1", "echo 2", "echo 3", "echo 4", "echo \u202e5", "rm -rf build"].join(
    "\n",
  );
  const call = {
    toolCallId: "t",
    kind: "execute",
    title: "Clean",
    rawInput: { command, cwd: "/elsewhere" },
  };
  const app = await Window.open(
    new Scratch().reply({ ask: { call, denied: [{ say: "Left alone" }] } }),
  );
  await app.send("clean");

  const card = app.get("group", "Approval");
  await card.waitFor();
  expect(await card.locator("pre").allInnerTexts()).toEqual([
    command.replace("\u202e", "‹U+202E›"),
    "cwd: /elsewhere",
  ]);
  expect(await app.focused()).toBe("Message");
  await card.getByRole("button", { name: "Deny" }).click();

  await expect.poll(app.conversation).toMatch(/Cancelled by you\s+Left alone/);
});

test("a long chat draws only what is in view, and the scroll position is the reader's", async () => {
  const scratch = new Scratch();
  const history = Array.from({ length: 300 }, (_, n) => [{ think: "hm" }, { say: `Reply ${n}.` }]);
  scratch.reply(
    ...history.flat(),
    { await_file: `${scratch.root}/more` },
    { say: "\n\nMore.".repeat(50) },
  );
  const app = await Window.open(scratch);
  await app.send("The very first message");
  await expect.poll(app.conversation).toContain("Reply 299.");
  await app.page.reload();
  await expect.poll(app.conversation).toContain("Reply 299.");
  expect(await app.get("article").count()).toBeLessThan(60);

  const log = app.get("log", "Conversation");
  await log.hover();
  await expect
    .poll(() => app.page.mouse.wheel(0, -3000).then(app.conversation))
    .toContain("The very first message");
  scratch.write("more", "");
  await app.get("button", "Send").waitFor();
  expect(await app.conversation()).toContain("The very first message");

  await app.get("button", "Go to the latest message").click();
  await expect.poll(app.conversation).toContain("More.");
  await expect
    .poll(() => log.evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight))
    .toBeLessThan(2);
});

test("a very long reply that streams draws only what is near the view, and all of it in the end", async () => {
  const text = Array.from(
    { length: 3000 },
    (_, index) => `Paragraph ${index} of a long reply.\n\n`,
  );
  const app = await Window.open(new Scratch().reply({ say: text.join("") }, "await_cancel"));
  const drawn = () => app.page.locator(".markdown p").count();
  await app.send("go");
  await app.page.getByText("Paragraph 2999 of").waitFor();
  await expect.poll(drawn).toBeLessThan(1000);

  await app.get("log", "Conversation").press("Home");
  await app.page.getByText("Paragraph 0 of").waitFor();
  await app.get("button", "Stop").click();

  await expect.poll(drawn).toBe(3000);
});

test("opening something at the foot of the chat leaves the clicked row where it is", async () => {
  const output = { type: "content", content: { type: "text", text: "a line\n".repeat(100) } };
  const call = (toolCallId: string) => ({
    update: {
      sessionUpdate: "tool_call",
      toolCallId,
      title: toolCallId,
      status: "completed",
      content: [output],
    },
  });
  const run = Array.from({ length: 40 }, (_, index) => call(`Step ${index}`));
  const scratch = new Scratch().reply(
    { say: "Words.\n\n".repeat(40) },
    ...run,
    { say: "Then" },
    call("The last step"),
  );
  const app = await Window.open(scratch, { viewport: { width: 1000, height: 520 } });
  const log = app.get("log", "Conversation");
  const fromEnd = () =>
    log.evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight);
  await app.send("go");
  await log.getByText("The last step").waitFor();
  await app.get("button", "Send").waitFor();

  for (const name of [/^The last step/, /^40 /]) {
    const row = log.getByRole("button", { name });
    await expect.poll(fromEnd).toBeLessThan(2);
    // The list may move until the click, as it follows its end, so the row's place is taken then.
    await row.evaluate((button) => {
      const notePlace = () => (button.dataset.y = String(button.getBoundingClientRect().y));
      button.addEventListener("click", notePlace, { capture: true, once: true });
    });
    await row.click();
    const before = Number(await row.getAttribute("data-y"));
    await expect.poll(fromEnd).toBeGreaterThan(300);
    // The list may have been up to 2 px from its end before the click.
    await expect.poll(async () => Math.abs((await boxOf(row)).y - before)).toBeLessThan(2);
    await row.click();
    await app.get("button", "Go to the latest message").waitFor({ state: "detached" });
  }
});

/** How many blocks of the UI's code run while the chat takes in `count` tool calls. */
async function workOfBurst(count: number, behind: boolean): Promise<number> {
  const scratch = new Scratch();
  scratch.reply({ say: "Ready." }, { await_file: `${scratch.root}/gate` }, ...burst(count, 150));
  const app = await Window.open(scratch);
  const profiler = await app.page.context().newCDPSession(app.page);
  await profiler.send("Profiler.enable");
  await profiler.send("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  await app.page.reload();
  await app.send("go");
  await expect.poll(app.conversation).toContain("Ready.");
  if (behind) await app.get("button", "New chat").first().click();
  await expect.poll(app.tabs).toHaveLength(behind ? 2 : 1);

  // The events are held and delivered in equal batches, so that the count doesn't depend on timing.
  const events: Event[] = [];
  const deliver = app.host.onevent;
  app.host.onevent = (event) => events.push(event);
  scratch.write("gate", "");
  await expect.poll(() => JSON.stringify(events.slice(-20))).toContain('"activity":"idle"');
  app.host.onevent = deliver;
  await profiler.send("Profiler.takePreciseCoverage");
  await app.page.evaluate(async (all) => {
    for (const [index, event] of all.entries()) {
      await Reflect.get(window, "deliverEvent")(event);
      if (index % 20 === 19) await new Promise(requestAnimationFrame);
    }
  }, events);
  if (behind) await app.get("tab", "go").click();
  await app.page.waitForFunction(() => document.body.innerText.includes(" calls."));

  const { result } = await profiler.send("Profiler.takePreciseCoverage");
  return result
    .filter((script) => script.url.includes("/assets/"))
    .flatMap((script) => script.functions.flatMap((it) => it.ranges))
    .reduce((sum, range) => sum + range.count, 0);
}

test.for(["in front", "behind"])(
  "ten times the tool calls are about ten times the work, for a tab %s",
  async (place) => {
    const few = await workOfBurst(100, place === "behind");
    const many = await workOfBurst(1000, place === "behind");
    expect(many / few).toBeLessThan(15);
  },
);
