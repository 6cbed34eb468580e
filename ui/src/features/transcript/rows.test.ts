import { expect, test } from "vitest";
import type { Entry } from "../../ipc";
import { rowsOf } from "./rows";

/** d is a call that is done, f one that failed, t a thought and r a reply. A run shows its length. */
function shown(letters: string, unfolded: number[]): string {
  const entries = [...letters].map((letter) =>
    "df".includes(letter)
      ? { type: "tool", call: { state: letter === "d" ? "done" : "failed" } }
      : { type: letter === "t" ? "thought" : "reply", text: "" },
  ) as Entry[];
  const rows = rowsOf(entries, 10, new Set(unfolded));
  return rows.map((row) => row.run?.length ?? letters[row.position - 10]).join("");
}

test.for([
  ["dd", [], "2"],
  ["tdtdt", [], "t3t"],
  ["ddfdd", [14], "2f2dd"],
  ["dtrdt", [], "dtrdt"],
  ["tt", [], "tt"],
] as [string, number[], string][])(
  "%s, with %j unfolded, shows as %s",
  ([letters, unfolded, expected]) => {
    expect(shown(letters, unfolded)).toBe(expected);
  },
);
