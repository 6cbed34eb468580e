// Checks that the page keeps no closed tab, and no needless copy of a font.

import { expect, test } from "vitest";
import { Window } from "../rig/chromium";
import { Scratch } from "../rig/scratch";

/** Returns `note`, which keeps a weak reference to the selected tab, and `alive`, which counts the survivors. */
async function watchTabs(app: Window) {
  const browser = await app.page.context().newCDPSession(app.page);
  const references = await app.page.evaluateHandle(() => [] as WeakRef<Element>[]);
  return {
    note: () =>
      references.evaluate((all) => {
        all.push(new WeakRef(document.querySelector(".chat:not([inert])") as Element));
      }),
    alive: async () => {
      await browser.send("HeapProfiler.collectGarbage");
      return references.evaluate((all) => all.filter((it) => it.deref()).length);
    },
  };
}

test("closed chats are let go", async () => {
  const app = await Window.open(new Scratch().reply({ say: "A **reply**, with `code`" }));
  const tabs = await watchTabs(app);

  for (const title of ["one", "two", "three", "four"]) {
    await app.page.keyboard.press("Control+t");
    await expect.poll(app.tabs).toHaveLength(2);
    await expect.poll(app.focused).toBe("Message");
    await app.page.keyboard.type(`${title}\n`);
    await expect.poll(() => app.page.locator(".chat:not([inert]) .copy").count()).toBe(1);
    await tabs.note();
    await app.page.keyboard.press("Control+w");
    await expect.poll(app.tabs).toHaveLength(1);
  }

  // The browser itself may remember the last field that was typed in.
  await expect.poll(tabs.alive).toBeLessThanOrEqual(1);
});

test("the fonts load, and no style sheet declares one", async () => {
  const app = await Window.open(new Scratch());

  const { rules, failed, used } = await app.page.evaluate(async () => {
    const faces = [...document.fonts];
    const used = faces.filter((it) => it.status === "loaded").map((it) => it.family);
    await Promise.allSettled(faces.map((it) => it.load()));
    const all = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]);
    const rules = all.filter((it) => it instanceof CSSFontFaceRule).length;
    return { rules, used, failed: faces.filter((it) => it.status !== "loaded").length };
  });

  expect({ rules, failed }).toEqual({ rules: 0, failed: 0 });
  expect(used.join()).toContain("Inter Variable");
});
