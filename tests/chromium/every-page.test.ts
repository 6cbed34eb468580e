import { expect, test } from "vitest";
import { type Options, type Window } from "../rig/chromium";
import { clippedTexts, unmarkedWords } from "../rig/pseudo";
import { tour } from "../rig/tour";

const SMALLEST: Options = { viewport: { width: 360, height: 640 }, hasTouch: true };
/** What a window of 1280 by 800 leaves at 200%. */
const ZOOMED: Options = { viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 };

/** Each finding once, with the first stop that showed it. */
async function findings(options: Options, find: (app: Window) => Promise<string[]>) {
  const found: Record<string, string> = {};
  await tour(options, async (app, stop) => {
    if (process.env.SHOTS)
      await app.page.screenshot({
        path: `${process.env.SHOTS}/${expect.getState().currentTestName?.replace(/\W/g, "").slice(-22)}-${String(n++).padStart(3, "0")}-${stop}.png`,
      });
    for (const finding of await find(app)) found[finding] ??= stop;
  });
  return found;
}
let n = 0;

test.for([
  ["light and wide", { colorScheme: "light" }],
  ["dark and narrow", { colorScheme: "dark", ...SMALLEST }],
] as const)("axe finds nothing on any page, %s", async ([, options]) => {
  expect(await findings(options, (app) => app.violations())).toEqual({});
});

test.for([
  ["on a phone", SMALLEST],
  ["at 200%", ZOOMED],
  ["in a wide window", {}],
] as const)("longer messages are all translated and none is cut off, %s", async ([, device]) => {
  const found = await findings({ ...device, pseudo: true }, async ({ page }) => [
    ...(await page.evaluate(clippedTexts)),
    ...(await page.evaluate(unmarkedWords)).filter((word) => !NAMES.has(word)),
  ]);
  expect(found).toEqual({});
});

test("at 4K, with forced colours and reduced motion, nothing moves or is cut off", async () => {
  const viewport = { width: 3840, height: 2160 };
  const device = { viewport, forcedColors: "active", reducedMotion: "reduce" } as const;
  const found = await findings(device, async ({ page }) => [
    ...(await page.evaluate(clippedTexts)),
    ...(await page.evaluate(() =>
      document.getAnimations().map((it) => `${it.constructor.name} runs`),
    )),
  ]);
  expect(found).toEqual({});
});

/** Of files, products, keys and settings, which no language changes. */
const NAMES = new Set<string>([]);
