// Checks terminal tabs, with a shell or an agent's own terminal UI.

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { boxOf, PHONE, Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

const screen = (app: Window) => () => app.page.locator(".xterm-rows:visible").innerText();

async function openUi(scratch: Scratch, device = {}): Promise<Window> {
  const app = await Window.open(scratch, device);
  await expect.poll(() => app.get("button", "Agent: Scripted").count()).toBe(1);
  await app.get("button", "More tabs").click();
  await app.get("menuitem", "Scripted in a terminal").click();
  await expect.poll(app.focused).toBe("Terminal");
  return app;
}

describe.skipIf(process.platform === "win32")("a terminal tab", () => {
  test("has colours, follows the window's size, keeps its keys and outlives a reload", async () => {
    const app = await Window.open(new Scratch());
    const { keyboard } = app.page;
    await keyboard.press("Control+`");
    await expect.poll(app.focused).toBe("Terminal");

    await keyboard.type(
      "PATH=/usr/bin:/bin; printf '\\033[31mr%s\\033[0m 设计\\n' ed; stty size; wrong",
    );
    await keyboard.press("Control+w");
    await keyboard.press("Enter");
    await expect.poll(screen(app)).toMatch(/red 设计\s+\d+ 1\d\d\s+[$#]/);
    expect(await app.page.locator(".xterm-fg-1").innerText()).toBe("red");
    await app.page.setViewportSize({ width: 800, height: 600 });
    await expect
      .poll(async () => {
        await keyboard.type("stty size\n");
        return screen(app)();
      })
      .toMatch(/^\d+ \d\d\s/m);
    expect(await app.violations()).toEqual([]);
    await keyboard.press("Control+Tab");
    await expect.poll(app.focused).toBe("Message");
    await keyboard.press("Control+Tab");
    await app.page.reload();

    await expect.poll(screen(app)).toContain("red 设计");
    await keyboard.type("exit 4\n");
    await expect
      .poll(() => app.get("tabpanel", "Chat").locator("footer").innerText())
      .toContain("Ended with status 4");
    await keyboard.press("F6");
    await keyboard.press("Enter");
    await expect.poll(screen(app)).not.toContain("red");
  });

  test("copies, pastes without control characters, opens links and sends a selection to the chat", async () => {
    const scratch = new Scratch()
      .reply()
      .terminal(
        `stty raw -echo; printf '\\033[?2004hhttps://example.com/a\\r\\nfailure\\r\\n'; cat -v`,
      );
    const app = await openUi(scratch);
    const { keyboard, mouse } = app.page;
    await expect.poll(screen(app)).toContain("failure");
    const middleOf = async (text: string) => {
      const { x, y, height } = await boxOf(app.page.locator(".xterm-rows").getByText(text));
      return [x + 20, y + height / 2] as const;
    };

    await app.page.evaluate(() => navigator.clipboard.writeText("a\x1b[201~b"));
    await keyboard.press("Control+Shift+v");
    await expect.poll(screen(app)).toContain("^[[200~a[201~b^[[201~");
    await app.choose("README.md", "Add to chat context");
    await expect.poll(screen(app)).toContain("^[[200~'README.md' ^[[201~");
    await mouse.move(...(await middleOf("example.com")), { steps: 3 });
    await app.page.locator(".xterm-cursor-pointer").waitFor();
    await mouse.click(...(await middleOf("example.com")));
    await expect.poll(() => app.host.opened).toEqual(["https://example.com/a"]);
    await mouse.dblclick(...(await middleOf("failure")));
    await keyboard.press("Control+c");
    await expect.poll(app.clipboard).toBe("failure");
    await mouse.dblclick(...(await middleOf("failure")));
    await app.get("button", "Send selection to chat").click();

    await expect.poll(app.draft).toBe("```\nfailure\n```\n");
    expect(scratch.prompts()).toEqual([]);
  });

  test("scrolls under a finger, and has the keys that a touch keyboard lacks", async () => {
    const app = await openUi(
      new Scratch().reply().terminal("trap 'echo caught' INT; seq 500; while :; do read x; done"),
      PHONE,
    );
    await expect.poll(screen(app)).toContain("500");
    const touch = await app.page.context().newCDPSession(app.page);
    const finger = (type: "touchStart" | "touchMove" | "touchEnd", ...ys: number[]) =>
      touch.send("Input.dispatchTouchEvent", { type, touchPoints: ys.map((y) => ({ x: 150, y })) });

    await finger("touchStart", 100);
    for (const y of [200, 300, 400, 500]) await finger("touchMove", y);
    await finger("touchEnd");

    await expect.poll(screen(app)).not.toContain("490");
    expect(await screen(app)()).toContain("460");
    await app.tap("button", "Ctrl+C");
    await expect.poll(screen(app)).toContain("caught");
  });

  test("lets the chat be typed in during a flood, and shows its end", async () => {
    const scratch = new Scratch()
      .reply()
      .terminal("echo > started; until [ -e stop ]; do seq 100000; done; echo the end; read x");
    const app = await openUi(scratch);
    await expect.poll(screen(app)).toMatch(/\d{4}/);

    await app.page.keyboard.press("Control+Tab");
    await app.get("textbox", "Message").pressSequentially("still here");
    fs.writeFileSync(scratch.inProject("stop"), "");

    expect(await app.draft()).toBe("still here");
    await app.page.keyboard.press("Control+Tab");
    await expect.poll(screen(app)).toMatch(/99999\s+100000\s+the end/);
  });

  test("takes a chat's thread, and gives it back", async () => {
    const said = {
      sessionUpdate: "user_message_chunk",
      content: { type: "text", text: "said there" },
    };
    const scratch = new Scratch().script({
      on: { "session/load": [{ update: said }] },
      turns: [{ steps: [{ say: "ok" }] }],
    });
    const app = await Window.open(scratch.terminal("echo $1; cat"));
    await app.send("hi");
    await app.get("button", "Copy the reply").waitFor();

    await app.chooseOnTab("hi", "Continue in terminal");
    await expect.poll(screen(app)).toContain("resume");
    await app.page.keyboard.type("said there\n");
    await expect.poll(screen(app)).toMatch(/said there\s+said there/);
    await app.get("button", "Continue in chat").click();
    await app.get("button", "Continue").click();

    await expect.poll(app.conversation).toMatch(/ok\s+In the terminal:\s+said there/);
    expect(await app.tabs()).toEqual(["hi"]);
  });
});
