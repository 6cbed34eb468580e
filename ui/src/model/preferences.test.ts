// Tests how preferences are saved, and how a change from the other window is taken.

import { expect, test } from "vitest";
import { advance, openFakeWindow } from "../testing/fake-host";

test("the other window's change is ignored only while a save from here is pending", async () => {
  const saves = openFakeWindow().hold("preferences.set");
  const { preferences } = await import("./preferences.svelte");
  const fromOtherWindow = { ...preferences.current, zoom: 50 };

  const saved = preferences.save({ zoom: 200 });
  preferences.handleChanged(fromOtherWindow);
  expect(preferences.current.zoom).toBe(200);

  await advance();
  saves[0].reject("disk full");
  await expect(saved).rejects.toBe("disk full");
  preferences.handleChanged(fromOtherWindow);
  expect(preferences.current.zoom).toBe(50);
});

test("a burst of changes is saved once, with all of them", async () => {
  const host = openFakeWindow();
  host.accept("preferences.set");
  const { preferences } = await import("./preferences.svelte");

  await Promise.all([preferences.save({ zoom: 125 }), preferences.save({ theme: "dark" })]);

  expect(host.argsOf("preferences.set")).toMatchObject([
    { preferences: { zoom: 125, theme: "dark" } },
  ]);
});
