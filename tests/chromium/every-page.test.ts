// Checks every page of the UI for accessibility, missing translations and clipped text.

import { expect, test } from "vitest";
import { type Options, type Window } from "../rig/chromium";
import { clippedTexts, unmarkedWords } from "../rig/pseudo";
import { built, type Scratch } from "../rig/scratch";
import { tour } from "../rig/tour";

const SMALLEST: Options = { viewport: { width: 360, height: 640 }, hasTouch: true };
/** What a window of 1280 by 800 leaves at 200%. */
const ZOOMED: Options = { viewport: { width: 640, height: 400 }, deviceScaleFactor: 2 };

/** Runs the tour, and returns each finding once, with the first stop that showed it. */
async function findings(
  options: Options,
  find: (app: Window, scratch: Scratch) => Promise<string[]>,
) {
  const found: Record<string, string> = {};
  await tour(options, async (app, stop, scratch) => {
    for (const finding of await find(app, scratch)) found[finding] ??= stop;
  });
  return found;
}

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
  const found = await findings({ ...device, pseudo: true }, async ({ page }, scratch) => {
    const names = new Set(
      `${NAMES} ${scratch.root} ${built("scripted-agent")}`.split(/[^\p{L}\d]/u),
    );
    const unmarked = (await page.evaluate(unmarkedWords)).filter((word) => !names.has(word));
    return [...(await page.evaluate(clippedTexts)), ...unmarked];
  });
  expect(found).toEqual({});
});

test("at 4K, with forced colours and reduced motion, nothing moves or is cut off", async () => {
  const viewport = { width: 3840, height: 2160 };
  const device = { viewport, forcedColors: "active", reducedMotion: "reduce" } as const;
  // Only the marked text of the pseudo-locale is checked for clipping.
  const found = await findings({ ...device, pseudo: true }, async ({ page }) => [
    ...(await page.evaluate(clippedTexts)),
    ...(await page.evaluate(() =>
      document.getAnimations().map((it) => `${it.constructor.name} runs`),
    )),
  ]);
  expect(found).toEqual({});
});

/** Words that the UI doesn't translate: the sample's names, products, keys, dates and a few of the host's. */
const NAMES = `home storefront README.md docs migrations src checkout cart.ts index .git .claude settings.json package.json
  hooks main dev staging prod gone rm -rf const Cart https example.com Scripted Default Claude Codex Gemini CLI
  opencode Qwen Code English Español Русский 简体中文 Ctrl Shift Tab PageUp PageDown
  AM PM Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec Built-in agent Terminal
  Usual effort Work mock datasets 2.csv 1.sh start_process read_process list_processes stop_process`;
