// Tests the list of processes, how it folds, and what is offered to start one.

import { expect, test } from "vitest";
import type { ProcessInfo, Script } from "../../ipc";
import { openFakeWindow } from "../../testing/fake-host";
import { processInfo, PROJECT } from "../../testing/fixtures";
import { foldProcesses } from "./folding";
import { scriptChoices } from "./script-choices";

const exited = (id: string, status: number | null, ended_at: number, project = PROJECT.id) =>
  processInfo(id, { state: { type: "exited", status }, ended_at, project });
const ids = (all: ProcessInfo[]) => all.map((process) => process.id);

test("a late reply doesn't replace a newer list, and only a change of status is news", async () => {
  const replies = openFakeWindow().hold("process.list");
  const { processes } = await import("./processes.svelte");

  const loading = processes.load();
  processes.handleChanged([processInfo("a"), processInfo("b")]);
  replies[0].resolve([]);
  await loading;

  const next = [processInfo("a", { ports: [80] }), exited("b", 1, 1), processInfo("c")];
  expect(ids(processes.handleChanged(next))).toEqual(["b", "c"]);
});

test("what runs and the latest failure are never folded away", () => {
  const all = [
    processInfo("server"),
    exited("last to end", 0, 9),
    exited("old failure", 1, 1),
    exited("failure", 2, 2),
    exited("unknown", null, 3),
    processInfo("other", { project: 2 }),
    exited("other failure", 1, 10, 2),
    exited("other success", 0, 11, 2),
  ];

  expect(Object.values(foldProcesses(all, PROJECT.id)).map(ids)).toEqual([
    ["failure", "last to end", "server"],
    ["unknown", "old failure"],
    ["other failure", "other"],
  ]);
});

const SCRIPTS: Script[] = [
  { source: "package", name: "format", command: "npm run format", detail: "prettier ." },
  { source: "package", name: "dev:api", command: "npm run dev:api", detail: null },
  { source: "package", name: "dev", command: "npm run dev", detail: "vite" },
];

test.for([
  ["  ", undefined, 3],
  ["rm", "rm", 1],
  [" dev ", "npm run dev", 2],
  ["npm run dev", "npm run dev", 2],
  ["VITE run", "VITE run", 1],
  ["npm run dev -- --host", "npm run dev -- --host", 0],
] as const)("after typing %j, Enter runs %j, and %d scripts are left", ([text, command, count]) => {
  const { typed, scripts, preferred } = scriptChoices(SCRIPTS, text);

  const options = [...(typed ? [typed] : []), ...scripts.map((script) => script.command)];
  expect([options[preferred], scripts.length]).toEqual([command, count]);
});
