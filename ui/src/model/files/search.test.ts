// Tests how a search in the files' contents starts, streams and stops.

import { expect, test } from "vitest";
import { advance, openFakeWindow } from "../../testing/fake-host";

const PAUSE_MS = 1000;
const matchIn = (path: string) => ({ path, lines: [] });

/** Starts a search, and returns it with functions that deliver its events. */
async function startSearch() {
  const host = openFakeWindow();
  host.accept("search.start", "search.cancel");
  const { FileSearch } = await import("./search.svelte");
  const search = new FileSearch(1);
  search.set({ mode: "contents", query: "car" });
  search.set({ query: "cart" });
  await advance(PAUSE_MS);
  const id = () => host.argsOf("search.start").at(-1).search;
  return {
    host,
    search,
    find: (path: string) =>
      search.handleMatches({ type: "matches", search: id(), files: [matchIn(path)] }),
    finish: () => search.handleFinished({ type: "searched", search: id(), truncated: false }),
    paths: () => search.matches.map(({ path }) => path),
  };
}

test("only the last query typed is searched for, and its matches are sorted at the end", async () => {
  const { host, search, find, finish, paths } = await startSearch();
  expect(host.argsOf("search.start")).toMatchObject([{ query: "cart" }]);

  find("b");
  find("a");
  expect(search.status).toBe("running");
  finish();

  expect(search.status).toBe("complete");
  expect(paths()).toEqual(["a", "b"]);
});

test("Stop cancels the search in the host, keeps its matches and ignores later ones", async () => {
  const { host, search, find, finish, paths } = await startSearch();
  const cancelsBefore = host.argsOf("search.cancel").length;
  find("before");

  search.stop();
  find("after");
  finish();

  expect(host.argsOf("search.cancel")).toHaveLength(cancelsBefore + 1);
  expect(search.status).toBe("stopped");
  expect(paths()).toEqual(["before"]);
});

test("a repeated search shows the old matches until it has ended", async () => {
  const { search, find, finish, paths } = await startSearch();
  find("old");
  finish();

  search.repeat();
  await advance(PAUSE_MS);
  find("new");
  expect(paths()).toEqual(["old"]);

  finish();
  expect(paths()).toEqual(["new"]);
});
