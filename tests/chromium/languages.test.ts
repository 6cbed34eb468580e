// Checks how the UI's language is chosen and changed.

import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Provider } from "../rig/provider";
import { Scratch } from "../rig/scratch";

test.skipIf(process.platform !== "linux")(
  "the system's language is used, and no other is loaded",
  async () => {
    const scratch = new Scratch().reply({ say: "Hola" });
    scratch.env.LANG = "es_MX.UTF-8";
    scratch.addSettings("colour = 1");
    const app = await Window.open(scratch);
    const loaded: Promise<string>[] = [];
    app.page.on("response", (response) => {
      if (response.url().endsWith(".ftl")) loaded.push(response.text());
    });
    await app.page.reload();

    await app.get("textbox", "Mensaje").waitFor();
    expect(await app.page.locator("html").getAttribute("lang")).toBe("es");
    await expect.poll(() => app.get("alert").innerText()).toContain("«colour» no es un ajuste");
    expect(loaded).toHaveLength(3);
    expect((await Promise.all(loaded)).join()).not.toMatch(/[а-я智]|Welcome/);

    const { selected } = await app.host.call("workspace.get", {});
    await app.host.call("thread.watch", { thread: null });
    await app.host.call("chat.send", { thread: selected ?? "", text: "hola", view: null });
    await expect.poll(() => app.host.notified).toEqual(["El agente ha terminado."]);
  },
);

test("another language shows at once, and the model still gets English", async () => {
  const scratch = new Scratch().reply({ say: "ok" });
  const app = await Window.open(scratch);
  const all = () => app.page.locator("main").ariaSnapshot();
  await app.get("treeitem", "src").click();
  await app.get("treeitem", "index.ts").click();
  await app.get("textbox", "Contents of index.ts").waitFor();
  await app.get("textbox", "Message").fill("черновик");
  await expect.poll(() => scratch.journal().some((it) => it.method === "session/new")).toBe(true);

  await app.perform("Language: 简体中文");
  await app.get("textbox", "index.ts 的内容").waitFor();
  expect(await app.get("textbox", "消息").inputValue()).toBe("черновик");
  const english = (await all())
    .match(/"[^"]*"/g)
    ?.filter((it) => /\b(Files|chat|for|the)\b/i.test(it));
  expect(english).toEqual([]);

  await app.get("textbox", "消息").press("Enter");
  await expect
    .poll(() => scratch.hiddenBlocks()[0])
    .toContain("- Page: chat, with the Files tab open");
  await app.page.reload();
  await app.get("textbox", "消息").waitFor();
});

test("the built-in agent's name and choices follow a change of language", async () => {
  const scratch = new Scratch();
  (await Provider.start()).addToSettings(scratch);
  const app = await Window.open(scratch);
  const controls = () => app.page.locator(".composer").innerText();
  await app.get("textbox", "Message").fill("hi");
  await expect.poll(controls).toMatch(/Built-in agent[^]*Usual effort[^]*Work/);

  await app.perform("Language: Русский");

  await expect.poll(controls).not.toMatch(/Built-in|Usual|Work/);
  expect(await controls()).toContain("Встроенный агент");
});
