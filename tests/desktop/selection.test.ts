// Tests selecting text beyond Latin-1. With accessibility on, WebKitGTK can abort when such text is
// selected beside images that it doesn't expose (see Editor.svelte). Finding an element by its role
// turns accessibility on.

import fs from "node:fs";
import { expect, test } from "vitest";
import { Desktop, ENTER, eventually } from "../rig/desktop";
import { checkout, Scratch } from "../rig/scratch";

const EMOJI = "Great job 😀 thanks. ".repeat(1500);
const HAN = "語".repeat(27_000);
const CONTROLS = "\x1b[1m語\x1b[0m \x07語\x07";
const MARKDOWN = [
  EMOJI,
  HAN,
  CONTROLS,
  "語 ![](a.png) ![](a.png) ![](a.png) ![](a.png) 語",
  "語 ![語](a.png) `README.md` `README.md` [a long link](https://example.com) 語",
  "- [x] 語\n- [ ] `README.md` 語",
  `\`\`\`ts\nconst 語 = 1; // ${CONTROLS}\n\`\`\``,
  "The end",
].join("\n\n");

/** A script for the page that selects each block below a selector, a frame apart, and counts them. */
const SELECT_EACH = `
  const root = document.querySelector(arguments[0]);
  const blocks = [root, ...root.querySelectorAll("p, li, pre, code, .cm-line")];
  return (async () => {
    for (const block of blocks) {
      getSelection().selectAllChildren(block);
      await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    }
    return blocks.length;
  })();`;

/** Selects each block, and then everything by the keyboard. A dead page fails either step. */
async function selectIn(app: Desktop, selector: string, text: string): Promise<void> {
  const shown = () => app.run("return document.querySelector(arguments[0])?.textContent", selector);
  await expect.poll(shown).toContain(text);
  expect(await app.run(SELECT_EACH, selector)).toBeGreaterThan(2);
  await app.run("document.querySelector(arguments[0]).closest('[tabindex]').focus()", selector);
  app.xdotool("key", "ctrl+a");
  await expect.poll(() => app.run("return String(getSelection())")).toContain(text);
}

test("long lines and control characters can be selected, copied and edited in the editor", async () => {
  const files = {
    "emoji.txt": `first\n${EMOJI}\nlast\n`,
    "han.txt": `first\n${HAN}\nlast\n`,
    "controls.txt": `first\n${CONTROLS}\nlast\n`,
  };
  const scratch = new Scratch();
  for (const [name, text] of Object.entries(files)) scratch.write(scratch.inProject(name), text);
  const app = await Desktop.start(scratch, scratch.project);

  for (const [name, text] of Object.entries(files)) {
    await app.click("treeitem", name);
    await app.click("textbox", `Contents of ${name}`);
    await selectIn(app, ".cm-content", "last");
    app.xdotool("key", "ctrl+c");
    await eventually(() => expect(app.clipboard() === text).toBe(true));
    app.xdotool("key", "ctrl+Home", "a", "ctrl+End", "z", "ctrl+s");
    await expect.poll(() => scratch.read(name) === `a${text}z`).toBe(true);
  }
});

test("text beyond Latin-1 can be selected in a rendered Markdown file, beside images without a description", async () => {
  const scratch = new Scratch();
  scratch.write(scratch.inProject("long.md"), MARKDOWN);
  fs.copyFileSync(`${checkout}/icons/128x128.png`, scratch.inProject("a.png"));
  const app = await Desktop.start(scratch, scratch.project);

  await app.click("treeitem", "long.md");
  await expect.poll(() => app.run("return document.images.length")).toBe(5);

  await selectIn(app, ".markdown", "The end");
});

test("text beyond Latin-1 can be selected in a transcript and in a diff", async () => {
  const write = ["long.txt", `${CONTROLS}\n${HAN}\n${EMOJI}\nThe end\n`];
  const scratch = new Scratch().reply({ run: [{ write }] }, { say: MARKDOWN });
  const app = await Desktop.start(scratch, scratch.project);
  await app.type("Message", `go${ENTER}`);
  await app.find("button", "Review");

  await selectIn(app, "[role=log]", "The end");
  await app.click("button", "Review");
  await selectIn(app, "[role=grid]", "語語語");
  app.xdotool("key", "End");
  await selectIn(app, "[role=grid]", "The end");
});
