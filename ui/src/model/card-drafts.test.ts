// Tests how what is typed on a card is stored, and merged with what the host has.

import { expect, test } from "vitest";
import { advance, openFakeWindow } from "../testing/fake-host";

async function setUp() {
  const host = openFakeWindow();
  host.accept("draft.set_card");
  const { cardDrafts } = await import("./card-drafts.svelte");
  return { host, cardDrafts };
}

test("each write carries all of the card's fields, as well-formed text", async () => {
  const { host, cardDrafts } = await setUp();

  cardDrafts.set("a", 1, "name", ["Ada"]);
  cardDrafts.set("a", 2, "name", ["another card"]);
  cardDrafts.set("a", 1, "note", ["half \ud83d"]);
  await cardDrafts.flush();

  const fields = { name: ["Ada"], note: ["half \ufffd"] };
  expect(host.argsOf("draft.set_card").at(-1)).toEqual({ thread: "a", position: 1, fields });
});

test("loading takes the stored fields, and keeps a secret that the host doesn't store", async () => {
  const { host, cardDrafts } = await setUp();
  cardDrafts.set("a", 1, "name", ["here"]);
  cardDrafts.set("a", 1, "token", ["secret"]);
  host.on("draft.get_card", () => ({ name: ["other window"] }));

  await cardDrafts.load("a", 1);

  expect(cardDrafts.get("a", 1, "name")).toEqual(["other window"]);
  expect(cardDrafts.get("a", 1, "token")).toEqual(["secret"]);
});

test("what is typed during a load wins over the stored text", async () => {
  const { host, cardDrafts } = await setUp();
  const loads = host.hold("draft.get_card");

  const loaded = cardDrafts.load("a", 1);
  await advance();
  cardDrafts.set("a", 1, "name", ["typed"]);
  loads[0].resolve({ name: ["stored"] });
  await loaded;

  expect(cardDrafts.get("a", 1, "name")).toEqual(["typed"]);
});
