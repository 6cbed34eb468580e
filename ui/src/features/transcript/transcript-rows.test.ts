// Tests how finished tool calls fold into runs.

import * as fc from "fast-check";
import { expect, test } from "vitest";
import type { Entry } from "../../ipc";
import { expandRuns, RowFolder, type TranscriptRow } from "./transcript-rows";

/**
 * Makes an entry: d is a finished read, e a finished edit, f a failed call, p a call that
 * left a process, t a thought and r a reply.
 */
function entryOf(letter: string): Entry {
  const call = {
    state: letter === "f" ? "failed" : "done",
    kind: letter === "e" ? "edit" : "read",
    process: letter === "p" ? "1" : null,
  };
  const text = { type: letter === "t" ? "thought" : "reply", text: "" };
  return ("defp".includes(letter) ? { type: "tool", call } : text) as Entry;
}

function foldWhole(entries: Entry[]): TranscriptRow[] {
  return new RowFolder().rowsOf({ entries, start: 10, unchangedSince: () => 0 });
}

/** Writes the rows as letters, and a run as its length. */
function shown(letters: string, unfolded: number[]): string {
  const rows = expandRuns(foldWhole([...letters].map(entryOf)), new Set(unfolded));
  return rows.map((row) => row.run?.length ?? letters[row.position - 10]).join("");
}

test.for([
  ["dd", [], "2"],
  ["tdtdt", [], "t3t"],
  ["ddfdd", [14], "2f2dd"],
  ["dtrdt", [], "dtrdt"],
  ["ddpdd", [], "2p2"],
  ["tt", [], "tt"],
] as [string, number[], string][])(
  "%s, with %j unfolded, shows as %s",
  ([letters, unfolded, expected]) => {
    expect(shown(letters, unfolded)).toBe(expected);
  },
);

test("only the entries of an expanded run are marked as inside it", () => {
  const rows = expandRuns(foldWhole([..."rdd"].map(entryOf)), new Set([11]));

  expect(rows.map((row) => row.inRun ?? false)).toEqual([false, false, true, true]);
});

test("a run counts its calls by kind", () => {
  expect(foldWhole([..."dtede"].map(entryOf))[0]?.run?.counts).toEqual({ read: 2, edit: 2 });
});

test("folding after each change gives what folding the whole does", () => {
  const letter = fc.constantFrom(..."ddeftr", "cut");
  const changes = fc.array(fc.record({ back: fc.nat(4), letter }), { maxLength: 40, size: "max" });
  const property = fc.property(changes, (all) => {
    const folding = new RowFolder();
    let entries: Entry[] = [];
    for (const { back, letter } of all) {
      const index = back > 2 ? entries.length : Math.max(0, entries.length - 1 - back);
      entries =
        letter === "cut" ? entries.slice(0, index) : entries.toSpliced(index, 1, entryOf(letter));

      const rows = folding.rowsOf({ entries, start: 10, unchangedSince: () => index });

      expect(rows).toEqual(foldWhole(entries));
    }
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});
