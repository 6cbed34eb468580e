// Tests how a chat follows the host's numbered changes, and how it sends a message.

import * as fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import type { Change, Entry, ThreadView } from "../ipc";
import { advance, type FakeHost, FRAME_MS, openFakeWindow } from "../testing/fake-host";
import { reply, snapshot, threadState, userMessage } from "../testing/fixtures";
import type { Chat } from "./chat.svelte";

let host: FakeHost;

beforeEach(() => {
  host = openFakeWindow();
  host.accept("draft.set", "chat.send");
});

async function openChat(view: Partial<ThreadView> = {}): Promise<Chat> {
  host.on("thread.get", () => snapshot(view));
  const { Chat } = await import("./chat.svelte");
  const chat = new Chat("a");
  chat.isActive = true;
  await chat.loaded;
  return chat;
}

const pageOf = (start: number, ...texts: string[]) => ({ start, entries: texts.map(reply) });
const put = (position: number, text: string): Change => ({
  type: "put",
  position,
  entry: reply(text),
});
const append = (position: number, text: string): Change => ({ type: "append", position, text });

/** Returns the entries' texts once the next frame has been drawn. */
async function drawnTexts(chat: Chat): Promise<string[]> {
  await advance(FRAME_MS);
  return chat.entries.map((entry) => entry.text);
}

describe("each kind of change", () => {
  test("state replaces the state, and leaving the terminal uncovers it", async () => {
    const chat = await openChat({ state: threadState({ place: "terminal" }) });
    chat.showsTranscript = true;

    chat.apply(1, {
      type: "state",
      state: threadState({ place: "terminal", activity: "working" }),
    });
    expect(chat).toMatchObject({ busy: true, showsTranscript: true });

    chat.apply(2, { type: "state", state: threadState() });
    expect(chat).toMatchObject({ busy: false, showsTranscript: false });
  });

  test("commands replaces the slash commands", async () => {
    const chat = await openChat();
    const commands = [{ name: "compact", description: "", hint: null }];

    chat.apply(1, { type: "commands", commands });

    expect(chat.commands).toEqual(commands);
  });

  test("put and append are drawn together in the next frame, and leave other entries alone", async () => {
    const chat = await openChat({ page: pageOf(10, "old") });
    const before = chat.entries;

    chat.apply(1, put(11, "Hel"));
    chat.apply(2, append(11, "lo"));

    expect(chat.entries).toBe(before);
    expect(await drawnTexts(chat)).toEqual(["old", "Hello"]);
    expect(chat.entries[0]).toBe(before[0]);
    expect(chat.unchangedSince(before)).toBe(1);
  });

  test("an inactive chat draws nothing until it becomes active", async () => {
    const chat = await openChat();
    chat.isActive = false;

    chat.apply(1, put(0, "new"));
    expect(await drawnTexts(chat)).toEqual([]);

    chat.isActive = true;
    expect(chat.entries).toEqual([reply("new")]);
  });

  test("a change to an entry that isn't loaded is dropped", async () => {
    const chat = await openChat({ page: pageOf(10, "loaded") });

    chat.apply(1, put(3, "earlier"));
    chat.apply(2, append(3, "!"));

    expect(await drawnTexts(chat)).toEqual(["loaded"]);
    expect(Object.keys(chat.entries)).toEqual(["0"]);
  });

  test("truncate cuts the entries, also to before the first that is loaded", async () => {
    const entries = [userMessage("one"), reply("1"), userMessage("two")];
    const chat = await openChat({ page: { start: 10, entries } });
    expect(chat.turnStart).toBe(12);

    chat.apply(1, { type: "truncate", length: 12 });
    expect(chat).toMatchObject({ start: 10, entries: entries.slice(0, 2), turnStart: 10 });

    chat.apply(2, { type: "truncate", length: 4 });
    expect(chat).toMatchObject({ start: 4, entries: [] });
  });

  test.for([
    { type: "returned", draft: "", expected: "text" },
    { type: "returned", draft: "typed", expected: "text\n\ntyped" },
    { type: "rescued", draft: "", expected: "text" },
    { type: "rescued", draft: "typed", expected: "typed\n\ntext" },
    { type: "withdrawn", draft: "text and more", expected: " and more" },
    { type: "withdrawn", draft: "other text", expected: "other text" },
  ] as const)("$type turns the draft $draft into $expected", async ({ type, draft, expected }) => {
    const chat = await openChat({ draft });

    chat.apply(1, { type, text: "text" });

    expect(chat.draft).toBe(expected);
  });

  test("only the window that typed last writes a returned message back", async () => {
    const chat = await openChat();
    const writes = host.hold("draft.set");

    chat.apply(1, { type: "returned", text: "first" });
    await advance();
    expect(writes).toHaveLength(0);

    chat.setDraft("typed");
    await advance();
    writes[0].resolve(null);
    chat.apply(2, { type: "returned", text: "second" });
    await advance();
    expect(writes).toHaveLength(2);
    expect(chat.draft).toBe("second\n\ntyped");
  });

  test("a window that hasn't typed takes the draft from each snapshot", async () => {
    const chat = await openChat({ draft: "old" });
    host.on("thread.get", () => snapshot({ seq: 5, draft: "typed elsewhere" }));

    await chat.load();

    expect(chat.draft).toBe("typed elsewhere");
  });

  test("a card's draft is forgotten when its entry stops waiting", async () => {
    const chat = await openChat();
    const { cardDrafts } = await import("./card-drafts.svelte");
    const question = (state: string) => ({ type: "question", question: { state } }) as Entry;
    host.accept("draft.set_card");
    cardDrafts.set("a", 0, "name", ["typed"]);

    chat.apply(1, { type: "put", position: 0, entry: question("waiting") });
    expect(cardDrafts.get("a", 0, "name")).toEqual(["typed"]);

    chat.apply(2, { type: "put", position: 0, entry: question("answered") });
    expect(cardDrafts.get("a", 0, "name")).toBeUndefined();
  });
});

describe("the numbers of changes", () => {
  test("a repeat, or a change that the snapshot includes, is ignored", async () => {
    const chat = await openChat({ seq: 5, page: pageOf(0, "a") });

    chat.apply(5, append(0, "a"));
    chat.apply(6, append(0, "b"));
    chat.apply(6, append(0, "b"));

    expect(await drawnTexts(chat)).toEqual(["ab"]);
    expect(host.argsOf("thread.get")).toHaveLength(1);
  });

  test("a gap loads one snapshot, and the changes that came meanwhile follow it", async () => {
    const chat = await openChat({ page: pageOf(0, "") });
    const loads = host.hold("thread.get");

    chat.apply(2, append(0, "b"));
    chat.apply(3, append(0, "c"));
    chat.apply(4, append(0, "d"));
    expect(await drawnTexts(chat)).toEqual([""]);
    loads[0].resolve(snapshot({ seq: 3, page: pageOf(0, "abc") }));

    expect(await drawnTexts(chat)).toEqual(["abcd"]);
    expect(loads).toHaveLength(1);
  });

  test("a reload keeps what was typed, and applies a returned message once", async () => {
    const chat = await openChat();
    const loads = host.hold("thread.get");
    chat.setDraft("typed");

    const reloaded = chat.load();
    chat.apply(1, { type: "returned", text: "back" });
    loads[0].resolve(snapshot({ seq: 1, draft: "stale" }));
    await reloaded;

    expect(chat.draft).toBe("back\n\ntyped");
  });

  test("a snapshot that fails says why, until one succeeds", async () => {
    const chat = await openChat();

    host.fail("thread.get", "thread-missing");
    await chat.load();
    expect(chat.errorText).toBe("error-thread-missing");

    host.on("thread.get", () => snapshot({ seq: 7 }));
    await chat.load();
    chat.apply(8, put(0, "again"));
    expect(chat.errorText).toBe("");
    expect(await drawnTexts(chat)).toEqual(["again"]);
  });

  test("whatever is lost or repeated, the chat ends with the host's entries", async () => {
    const step = fc.record({
      kind: fc.constantFrom("add", "add", "replace", "append", "append", "truncate"),
      index: fc.nat(),
      deliveries: fc.constantFrom(0, 1, 1, 1, 2),
      pause: fc.constantFrom(null, null, 0, FRAME_MS),
    });
    const steps = fc.array(step, { maxLength: 30, size: "max" });
    const property = fc.asyncProperty(steps, async (script) => {
      const chat = await openChat();
      const texts: string[] = [];
      let seq = 0;
      host.on("thread.get", () => snapshot({ seq, page: pageOf(0, ...texts) }));

      for (const { kind, index, deliveries, pause } of script) {
        seq++;
        const change = mutate(texts, kind, index, `<${seq}>`);
        for (let count = 0; count < deliveries; count++) chat.apply(seq, change);
        if (pause !== null) await advance(pause);
      }
      // Only a later change can reveal that the last one was lost.
      seq++;
      chat.apply(seq, { type: "commands", commands: [] });

      expect(await drawnTexts(chat)).toEqual(texts);
    });
    await fc.assert(property, { seed: 7, numRuns: 150 });
  });

  /** Edits the host's `texts`, and returns the change that the host would emit for that. */
  function mutate(texts: string[], kind: string, index: number, text: string): Change {
    if (kind === "add" || texts.length === 0) {
      texts.push(text);
      return put(texts.length - 1, text);
    }
    const position = index % texts.length;
    if (kind === "truncate") {
      texts.length = position;
      return { type: "truncate", length: position };
    }
    texts[position] = kind === "append" ? texts[position] + text : text;
    return kind === "append" ? append(position, text) : put(position, text);
  }
});

describe("pages", () => {
  test("an earlier page goes in front once, however often it is asked for", async () => {
    const chat = await openChat({ page: pageOf(2, "c") });
    host.on("thread.page", () => pageOf(0, "a", "b"));

    await Promise.all([chat.loadEarlier(), chat.loadEarlier()]);

    expect(await drawnTexts(chat)).toEqual(["a", "b", "c"]);
    expect(chat.start).toBe(0);
  });

  test("after a jump to an old entry, new entries stay out of its page", async () => {
    const chat = await openChat({ page: pageOf(500, "last") });
    host.on("thread.page", () => pageOf(0, "first"));

    await chat.scrollTo({ position: 0 });
    chat.apply(1, put(501, "new"));

    expect(await drawnTexts(chat)).toEqual(["first"]);
    expect(chat).toMatchObject({ hasLaterEntries: true, scrollTarget: { position: 0 } });
  });
});

describe("sending", () => {
  test("a message waits for the draft's write, and leaves the composer at once", async () => {
    const chat = await openChat();
    const writes = host.hold("draft.set");
    chat.setDraft("hello");

    const sent = chat.send();
    await advance();
    expect(chat.draft).toBe("");
    expect(host.argsOf("chat.send")).toEqual([]);
    writes[0].resolve(null);
    await sent;

    expect(host.argsOf("chat.send")).toEqual([{ thread: "a", text: "hello", view: null }]);
  });

  test("a refused message returns in front of what was typed since, and is stored", async () => {
    const chat = await openChat({ draft: "hello" });
    const sends = host.hold("chat.send");
    const refusal = { code: "queue-full", args: {} };

    const sent = chat.send();
    await advance();
    chat.setDraft("more");
    sends[0].reject(refusal);
    await expect(sent).rejects.toBe(refusal);
    await chat.flush();

    expect(chat.draft).toBe("hello\n\nmore");
    expect(host.argsOf("draft.set").at(-1)).toEqual({ thread: "a", text: "hello\n\nmore" });
  });

  test("a refusal is shown in its own chat", async () => {
    const chat = await openChat({ draft: "hello" });
    const { showError, toasts } = await import("../kit/toasts.svelte");
    host.fail("chat.send", "queue-full");

    await chat.send().catch(showError);

    expect(toasts.shown).toMatchObject([{ chat: "a", text: "error-queue-full" }]);
  });

  test.for([
    ["idle", 1],
    ["working", 0],
  ] as const)("a message to a chat that is %s scrolls %d times", async ([activity, scrolls]) => {
    const chat = await openChat({ draft: "hello", state: threadState({ activity }) });

    await chat.send();

    expect(chat.scrollToEndRequests).toBe(scrolls);
  });

  test("Retry sends once while it is pending, and again after it has failed", async () => {
    const chat = await openChat();
    host.fail("chat.retry", "thread-busy");

    await Promise.allSettled([chat.retry(), chat.retry()]);
    expect(host.argsOf("chat.retry")).toHaveLength(1);

    await Promise.allSettled([chat.retry()]);
    expect(host.argsOf("chat.retry")).toHaveLength(2);
  });
});

describe("starting the agent ahead of a message", () => {
  const endingIn = (code: string) => ({
    page: { start: 0, entries: [{ type: "failure", error: { code, args: {} } } as Entry] },
  });

  test.for<[string, Partial<ThreadView>, number]>([
    ["a stopped agent", {}, 1],
    ["an interrupted turn", endingIn("interrupted"), 1],
    ["a failed turn", endingIn("agent-exited"), 0],
    ["a running agent", { state: threadState({ awake: true }) }, 0],
    ["an untrusted project", { state: threadState({ untrusted: [{ id: "hook" }] }) }, 0],
    ["a new chat with no agent installed", { state: threadState({ begun: false }) }, 0],
  ])("with %s", async ([, view, starts]) => {
    const chat = await openChat(view);
    host.accept("chat.start_agent");

    await chat.startAgent();

    expect(host.argsOf("chat.start_agent")).toHaveLength(starts);
  });
});

describe("a draft that several clients share", () => {
  const OWN = 1;
  const OTHER = 2;

  async function openSharedChat(): Promise<Chat> {
    (await import("./shared-draft")).setOwnClient(OWN);
    return openChat();
  }

  test("another client's text is shown and not sent back", async () => {
    const chat = await openSharedChat();

    chat.apply(1, { type: "draft", text: "theirs", client: OTHER });
    await chat.flush();

    expect([chat.draft, host.argsOf("draft.set")]).toEqual(["theirs", []]);
  });

  test("a late echo doesn't undo what was typed since", async () => {
    const chat = await openSharedChat();
    chat.apply(1, { type: "draft", text: "theirs", client: OTHER });
    chat.setDraft("a");
    chat.setDraft("ab");

    chat.apply(2, { type: "draft", text: "a", client: OWN });

    expect(chat.draft).toBe("ab");
  });

  test("when two writes cross, the one that the host took last wins", async () => {
    const chat = await openSharedChat();
    chat.setDraft("ours");

    chat.apply(1, { type: "draft", text: "theirs", client: OTHER });
    chat.apply(2, { type: "draft", text: "ours", client: OWN });

    expect(chat.draft).toBe("ours");
  });

  test("a card takes another client's fields, keeps its secret and ignores an echo", async () => {
    host.accept("draft.set_card");
    const chat = await openSharedChat();
    const { cardDrafts } = await import("./card-drafts.svelte");
    const fields = () => ["name", "token"].map((field) => cardDrafts.get("a", 3, field));
    cardDrafts.set("a", 3, "token", ["secret"]);
    cardDrafts.set("a", 3, "name", ["Ada"]);

    chat.apply(1, { type: "card-draft", position: 3, fields: { name: ["A"] }, client: OWN });
    expect(fields()).toEqual([["Ada"], ["secret"]]);
    chat.apply(2, { type: "card-draft", position: 3, fields: { name: ["Bo"] }, client: OTHER });
    expect(fields()).toEqual([["Bo"], ["secret"]]);
  });
});
