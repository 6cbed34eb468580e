// Tests how hidden characters are made visible.

import { expect, test } from "vitest";
import { displayName, displayText } from "./control-characters";

test.for([
  ["my docs/设计 👩‍💻.md", "my docs/设计 👩‍💻.md"],
  ["one\ntwo.txt", "one␊two.txt"],
  ["bad\u000000ff", "bad\ufffd"],
  ["photo\u202egnp.exe", "photo‹U+202E›gnp.exe"],
])("the name %j reads as %j", ([name, shown]) => {
  expect(displayName(name)).toBe(shown);
});

test("a command keeps its lines and shows what could overwrite one", () => {
  expect(displayText("rm -rf a\rls\n\tb\u001b[2K")).toBe("rm -rf a␍ls\n\tb␛[2K");
});
