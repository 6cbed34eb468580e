// Checks the built-in agent against each provider's wire format and errors.

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { startChat, toolCall, httpAnswer, KEY, Provider } from "../rig/provider";
import { builtIn, Model } from "../rig/published";
import { Chat } from "../rig/published-chat";
import { SANDBOX_TOOLS } from "../rig/sandbox";
import { checkout, Scratch } from "../rig/scratch";
import {
  anthropic,
  compatible,
  gemini,
  type Json,
  ollama,
  providerApis,
} from "../rig/provider-apis";

const IMAGE = `${checkout}/icons/32x32.png`;
const nestedObjects = (value: Json): Json[] =>
  value && typeof value === "object" ? [value, ...Object.values(value).flatMap(nestedObjects)] : [];

async function failure(chat: Chat, text: string) {
  await chat.send(text);
  await chat.waitForActivity("failed");
  return (await chat.entries("failure")).at(-1);
}

describe.for(providerApis)("$provider, $model", (api) => {
  test("text, an image, parallel calls and usage", async () => {
    const { scratch, model, chat, thread } = await startChat(undefined, api);
    scratch.write(scratch.inProject("a.txt"), "设计\n");
    model.enqueue(
      {
        text: "Looking.",
        calls: [
          ["read_file", { path: "a.txt" }],
          ["list_folder", { path: "docs" }],
        ],
      },
      { text: "Seen 设计.", tokens: 4321 },
    );
    await chat.host.call("attachment.add_file", { thread, path: IMAGE });
    await chat.ask("Look");

    const [{ url, headers, body }] = model.requests;
    expect(url).toMatch(api.path);
    expect(headers).toMatchObject(api.keyHeaders(KEY));
    expect(body.model ?? api.model).toBe(api.model);
    expect(JSON.stringify(body)).toContain("<system-extra> block");
    expect(JSON.stringify(body)).not.toMatch(/effort|"think/);
    expect(nestedObjects(body)).toContainEqual(
      expect.objectContaining(api.image(fs.readFileSync(IMAGE, "base64"))),
    );
    expect(model.offeredTools()).toHaveLength(14 + SANDBOX_TOOLS);
    const ties = { gemini: ["read_file", "list_folder"], ollama: ["", ""] }[api.provider];
    expect(api.results(model.lastRequest)).toEqual([
      [ties?.[0] ?? "id0", "1\t设计\n"],
      [ties?.[1] ?? "id1", "pricing.md"],
    ]);
    // Anthropic and Gemini refuse the rest of a turn unless their signature is sent back.
    expect(model.lastRequestJson().includes('"signed"')).toBe([anthropic, gemini].includes(api));
    expect(await chat.replies()).toBe("Looking.\nSeen 设计.");
    expect((await chat.state()).usage).toMatchObject({ used: 4321, size: 100_000 });
  });

  test("a wrong key, an unknown model, a limit and a fault each give the message back", async () => {
    const { model, chat } = await startChat(undefined, api);
    const refused = async (
      code: string,
      requests: number,
      answer: ReturnType<typeof httpAnswer>,
    ) => {
      const before = model.requests.length;
      model.enqueue(...Array.from({ length: requests }, () => answer));
      const found = await failure(chat, "Unheard words");
      expect(found).toMatchObject({ error: { code }, returned: true });
      expect(model.requests.length - before, code).toBe(requests);
      expect((await chat.view()).draft).toContain("Unheard words");
      return found?.error.args;
    };

    await refused("model-key-wrong", 1, httpAnswer(...api.wrongKey));
    await refused("model-unknown", 1, httpAnswer(404, api.error(404, `${api.model} is not found`)));
    const limit = httpAnswer(429, api.error(429, "Slow down"), { "retry-after": "7200" });
    expect(await refused("agent-limited-until", 1, limit)).toMatchObject({ reset: "in 2 hours" });
    expect(await refused("model-unavailable", 4, httpAnswer(503, api.error(503, "Busy")))).toEqual({
      cause: "Busy (HTTP 503)",
    });

    model.enqueue(
      httpAnswer(429, api.error(429, "Slow down")),
      httpAnswer(529, api.error(529, "Busy")),
      "Hi",
    );
    await chat.ask("Hello");
    expect(await chat.replies()).toBe("Hi");
    expect(model.lastRequestJson()).not.toContain("Unheard words");
  });

  test("a reply that is cut, fails midway, is too long or is empty", async () => {
    const { scratch, model, chat } = await startChat(undefined, api);
    const start = (text: string) => api.frames({ text }).slice(0, -2).join("");

    model.enqueue((response) => response.end(start("Closed early")));
    expect(await failure(chat, "One")).toMatchObject({ error: { code: "model-cut-off" } });
    model.enqueue((response) => response.write(start("Torn off"), () => response.socket?.end()));
    expect(await failure(chat, "Two")).toMatchObject({ error: { code: "model-cut-off" } });
    model.enqueue((response) => response.end(start("Gave up") + api.errorFrame("Overloaded")));
    expect((await failure(chat, "Three"))?.error).toEqual({
      code: "model-unavailable",
      args: { cause: "Overloaded" },
    });
    const write = toolCall("write_file", { path: "half.txt", content: "Ha" });
    model.enqueue({ ...write, text: "Rambling", truncated: true }, "");
    await chat.ask("Four");
    await chat.ask("Five");
    await chat.ask("Six");

    expect((await chat.entries("notice")).map((it) => it.notice)).toEqual([
      "token-limit",
      "no-reply",
    ]);
    expect(scratch.has("half.txt")).toBe(false);
    expect(await chat.replies()).toBe("Closed early\nTorn off\nGave up\nRambling\nDone.");
    expect(model.lastRequestJson()).toMatch(
      /One.*Closed early.*Two.*Torn off.*Gave up.*Rambling.*Five.*Six/,
    );
  });

  test("malformed arguments run nothing, and the model is told why", async () => {
    const { model, chat, tools } = await startChat(undefined, api);
    model.enqueue({
      calls: [
        ["run_command", '{"command": "echo'],
        ["read_file", { path: 7 }],
        ["edit_file", { path: "README.md" }],
        ["fly", {}],
      ],
    });
    await chat.ask("Go");

    expect(model.toolResults()).toEqual([
      expect.stringContaining("no JSON object"),
      "Error: path must be a string.",
      "Error: The argument old_text is missing.",
      expect.stringContaining("no tool named fly"),
    ]);
    expect(model.lastRequestJson()).not.toContain("echo");
    expect((await tools()).map((it) => it.state)).toEqual(Array(4).fill("failed"));
  });

  test("a mock that others wrote understands the same requests", async (context) => {
    const scratch = new Scratch();
    const configure = (_: Scratch, url: string) => {
      const entry = `provider = "${api.provider}"\nbase_url = "${url}"\nmodel = "${api.model}"`;
      scratch.addSettings(`[models.mock]\n${entry}\napi_key_env = "KEY"\n`);
      scratch.export({ KEY });
    };
    const model = await Model.behind({ ...builtIn, configure }, scratch, context);
    const chat = await Chat.open(scratch);
    model.script("Look", { name: "list_folder", arguments: { path: "docs" } }, "Seen.");
    await chat.ask("Look");

    expect(await chat.replies()).toBe("Seen.");
    expect(JSON.parse(model.requests.at(-1) ?? "").at(-1)).toMatchObject({
      role: "tool",
      content: expect.stringContaining("pricing.md"),
    });
  });
});

test("Gemini's wait is in the body, and a blocked prompt is declined and forgotten", async () => {
  const { model, chat } = await startChat(undefined, gemini);
  const details = [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "90s" }];
  model.enqueue(httpAnswer(429, { error: { message: "Quota", details } }, {}));
  expect((await failure(chat, "One"))?.error.args.reset).toBe("in 90 seconds");

  model.enqueue((response) =>
    response.end('data: {"promptFeedback":{"blockReason":"SAFETY"}}\n\n'),
  );
  await chat.ask("Blocked words");
  await chat.ask("Three");
  expect(await chat.notices()).toEqual([{ type: "notice", notice: "declined" }]);
  expect(model.lastRequestJson()).not.toContain("Blocked words");
});

test("spent credit is not waited for, and a wait is shown and can be stopped", async () => {
  const { model, chat, thread } = await startChat();
  model.enqueue(httpAnswer(429, { error: { message: "Pay up", code: "insufficient_quota" } }));
  expect((await failure(chat, "One"))?.error.code).toBe("agent-limited");
  expect(model.requests).toHaveLength(1);

  model.enqueue(httpAnswer(429, { error: { message: "Slow down" } }, { "retry-after": "60" }));
  await chat.send("Two");
  await expect
    .poll(async () => (await chat.state()).retrying)
    .toBe("Trying again in 60 s (2/4): Slow down (HTTP 429)");
  await chat.host.call("chat.stop", { thread });
  await chat.waitForActivity("idle");
  expect(model.requests).toHaveLength(2);
});

test("a conversation moves to another provider without the first one's ids and signatures", async () => {
  const second = await Provider.start(anthropic);
  const { model, chat } = await startChat(
    (scratch) => second.addToSettings(scratch, "second"),
    gemini,
  );
  model.enqueue(toolCall("list_folder"), toolCall("list_folder"));
  await chat.ask("One");
  await chat.choose("model", "second");
  await chat.ask("Two");

  expect(anthropic.results(second.lastRequest).map(([id]) => id)).toEqual([
    "call00000",
    "call00001",
  ]);
  expect(second.lastRequestJson()).not.toContain("signed");
});

test.for([compatible, ollama])("$provider needs no key, and gets no other's", async (api) => {
  const scratch = new Scratch();
  const model = await Provider.start(api);
  const entry = `provider = "${api.provider}"\nbase_url = "${model.url}/v1"\nmodel = "${api.model}"`;
  scratch.addSettings(`[models.local]\n${entry}\n`);
  scratch.export({ OPENAI_API_KEY: KEY });
  await (await Chat.open(scratch)).ask("Hello");

  expect(model.requests[0].url).toMatch(api.path);
  expect(model.requests[0].headers).not.toHaveProperty("authorization");
});

test("a redirect is followed within the server, and takes the key to no other", async () => {
  const { model, chat } = await startChat(undefined, anthropic);
  const other = await Provider.start();
  model.enqueue(
    httpAnswer(307, {}, { location: "/v1/moved" }),
    httpAnswer(307, {}, { location: other.url }),
  );

  expect((await failure(chat, "Hello"))?.error.code).toBe("model-rejected");
  expect(model.requests.map((it) => it.url)).toEqual(["/v1/messages", "/v1/moved"]);
  expect(other.requests).toEqual([]);
});

test("calls without an index or with the same one, and a refusal, are understood", async () => {
  const { model, chat } = await startChat();
  const streams =
    (...deltas: object[]) =>
    (response: { end: (text: string) => unknown }) =>
      response.end(
        [...deltas.map((delta) => JSON.stringify({ choices: [{ delta }] })), "[DONE]"]
          .map((it) => `data: ${it}\n\n`)
          .join(""),
      );
  const list = (path: string, index?: number) => ({
    tool_calls: [
      { index, id: path, function: { name: "list_folder", arguments: JSON.stringify({ path }) } },
    ],
  });
  model.enqueue(
    streams(list("docs"), list("src")),
    streams(list("docs", 0), list("src", 0)),
    streams({ refusal: "I can’t." }),
  );
  await chat.ask("Look");

  const both = ["pricing.md", "checkout/\nindex.ts"];
  expect(model.toolResults()).toEqual([...both, ...both]);
  expect(await chat.replies()).toBe("I can’t.");
  expect(await chat.entries("notice")).toMatchObject([{ notice: "declined" }]);
});
