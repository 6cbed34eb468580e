// Checks the built-in agent's models in the settings, their keys and their status.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Host } from "../rig/host";
import { startChat, httpAnswer, KEY, Provider } from "../rig/provider";
import { Chat } from "../rig/published-chat";
import { Scratch } from "../rig/scratch";
import { anthropic, ollama, providerApis } from "../rig/provider-apis";

const settingsOf = (scratch: Scratch) => fs.readFileSync(`${scratch.data}/settings.toml`, "utf8");

test("a key goes to the keychain once the provider takes it, and leaves with its model", async () => {
  const scratch = new Scratch();
  const model = await Provider.start(anthropic);
  scratch.addSettings("# Mine\r\nroles = []\r\n");
  const chat = await Chat.open(scratch);
  const draft = {
    provider: "anthropic",
    address: model.url,
    key: ` ${KEY}\n`,
    name: anthropic.model,
  };
  const { listing } = model;

  model.listing = httpAnswer(...anthropic.wrongKey);
  await expect(chat.host.call("model.add", { draft })).rejects.toMatchObject({
    code: "model-key-wrong",
  });
  expect(settingsOf(scratch)).toBe("# Mine\r\nroles = []\r\n");
  model.listing = listing;
  expect(await chat.host.call("model.list_offered", { draft })).toEqual([anthropic.model]);
  const id = await chat.host.call("model.add", { draft });
  await chat.ask("Hello");

  expect(model.requests[0].headers["x-api-key"]).toBe(KEY);
  expect(settingsOf(scratch)).toBe(
    `# Mine\r\nroles = []\r\n\r\n[models.${id}]\r\nprovider = "anthropic"\r\nbase_url = "${model.url}/v1"\r\nmodel = "${id}"\r\n`,
  );
  await chat.host.call("model.remove", { model: id });
  expect(settingsOf(scratch)).toBe("# Mine\r\nroles = []\r\n");
  const keyless = chat.host.call("model.add", { draft: { ...draft, key: "" } });
  await expect(keyless).rejects.toMatchObject({ code: "model-key-missing" });
});

test("without a keychain the key is kept nowhere; the usual variable is noticed, for its own address", async () => {
  const scratch = new Scratch();
  const model = await Provider.start(anthropic);
  scratch.export({ ANTHROPIC_API_KEY: KEY });
  const host = new Host(scratch, { keychain: false });
  const add = (key: string) =>
    host.call("model.add", {
      draft: { provider: "anthropic", address: model.url, key, name: "a" },
    });

  const { providers } = await host.call("model.list", {});
  expect(providers.flatMap((it) => it.noticed ?? [])).toEqual(["ANTHROPIC_API_KEY"]);
  await expect(add(KEY)).rejects.toMatchObject({ code: "keychain-failed" });
  await expect(add("")).rejects.toMatchObject({ code: "model-key-missing" });
  expect(fs.existsSync(`${scratch.data}/settings.toml`)).toBe(false);
});

test("only the local servers that answer as such are found", async () => {
  const scratch = new Scratch();
  const running = await Provider.start(ollama);
  const other = await Provider.start();
  other.listing = (response) => response.end("<html>Another program</html>");
  const server = { name: "Ollama", provider: "ollama", address: running.url };
  const modelServers = [{ ...server, name: "llama.cpp", address: other.url }, server];

  expect(await new Host(scratch, { modelServers }).call("model.list_local", {})).toEqual([
    { server, models: [ollama.model] },
  ]);
});

test.for(providerApis)(
  "$provider: a chat that opens says what is wrong with $model",
  async (api) => {
    const { model, chat, thread } = await startChat(undefined, api);
    const { listing } = model;
    async function expectErrorFor(answer: typeof listing, code: string) {
      model.listing = answer;
      await chat.host.call("chat.start_agent", { thread });
      await expect.poll(async () => (await chat.state()).start_error?.code).toBe(code);
    }

    await expectErrorFor(httpAnswer(...api.wrongKey), "model-key-wrong");
    const absent = /ollama|compatible/.test(api.provider)
      ? httpAnswer(200, { data: [{ id: "another" }] })
      : httpAnswer(404, api.error(404, `${api.model} is not found`));
    await expectErrorFor(absent, "model-unknown");
    expect(model.requests).toEqual([]);

    model.listing = listing;
    await chat.ask("Hello");
    expect((await chat.state()).start_error).toBe(null);
  },
);

test("a gateway that lists nothing is no error", async () => {
  const { chat } = await startChat((_, model) => (model.listing = httpAnswer(404, {})));
  await chat.host.call("model.check", { model: "mock" });
  await chat.ask("Hello");
  expect(await chat.replies()).toBe("Done.");
});

test("settings as people save them, and each mistake with its line", async () => {
  const scratch = new Scratch();
  const lines = [
    '\ufeffDefault_Model = " LOCAL "',
    '[Models.cloud]\nprovider = "Anthropic"\nmodel = "m"\napi_key_env = "sk-pasted-key"',
    '[Models.Local]\nProvider = " OpenAI-Compatible"\nBASE_URL = " http://h:1/v1/ "\nmodel = " Qwen "',
    '[Models.a]\nprovider = "openai-compatible"\nmodel = "m"',
    '[Models.b]\nprovider = "other"\nmodel = "m"',
    '[Models.c]\nprovider = "openai"\nmodel = "m"\nbase_url = "localhost:1"',
    "[TOOLS]\ntimeout_seconds = 0",
  ];
  scratch.addSettings(lines.join("\n").replaceAll("\n", "\r\n"));
  const host = new Host(scratch);

  expect((await host.call("model.list", {})).listed).toMatchObject([
    { id: "local", provider: "openai-compatible", address: "http://h:1/v1/", name: "Qwen" },
    { id: "cloud", key_variable: null },
  ]);
  const { settings_mistakes, default_agent } = await host.call("agent.list", { afresh: false });
  expect(default_agent).toBe("builtin");
  expect(settings_mistakes.map(({ args }) => `${args.line} ${args.key}`)).toEqual([
    "5 api_key_env",
    "10 base_url",
    "14 provider",
    "19 base_url",
    "21 timeout_seconds",
  ]);
  await host.call("model.remove", { model: "local" });
  expect(settingsOf(scratch)).not.toMatch(/local\b/i);
});
