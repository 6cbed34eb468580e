import { expect, test } from "vitest";
import type { Entry } from "../../ipc";
import { runAt } from "./runs";

/** d is a call that is done, f one that failed, t a thought and r a reply. */
function folded(letters: string): string {
  const entries = [...letters].map((letter) =>
    "df".includes(letter)
      ? { type: "tool", call: { state: letter === "d" ? "done" : "failed" } }
      : { type: letter === "t" ? "thought" : "reply", text: "" },
  ) as Entry[];
  return entries.map((_, index) => runAt(entries, index)?.first ?? "-").join("");
}

test.for([
  ["dd", "00"],
  ["tdtdt", "-111-"],
  ["ddfdd", "00-33"],
  ["dtrdt", "-----"],
  ["tt", "--"],
])("%s folds as %s", ([letters, expected]) => {
  expect(folded(letters)).toBe(expected);
});
