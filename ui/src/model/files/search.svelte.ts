// A search in one project: by name as the user types, or streamed from the files' contents.

import { call, type Event, type FileMatches, type FoundPath, type ProjectId } from "../../ipc";
import { codeOf, describe } from "../../kit/words";
import { Serial } from "../serial";

export type SearchMode = "names" | "contents";

/** Reading every file is only begun once the typing pauses. */
const PAUSE_MS = 120;
/** Numbers searches across projects. */
let searches = 0;

export class Search {
  query = $state("");
  mode: SearchMode = $state("names");
  regex = $state(false);
  paths: FoundPath[] = $state.raw([]);
  matches: FileMatches[] = $state.raw([]);
  /** How the last search ended, or that it hasn't. */
  outcome: "running" | "complete" | "truncated" | "stopped" = $state("complete");
  problem = $state("");
  /** Counts requests for the search box to take the focus. */
  summoned = $state(0);
  readonly active: boolean = $derived(this.query.trim() !== "");

  readonly #project: ProjectId;
  readonly #finding = new Serial();
  #number = 0;
  #indexing: Promise<unknown> | null = null;
  #pause: ReturnType<typeof setTimeout> | undefined;

  constructor(project: ProjectId) {
    this.#project = project;
  }

  begin(mode: SearchMode): void {
    this.summoned++;
    this.set({ mode });
  }

  set(changes: Partial<Pick<Search, "query" | "mode" | "regex">>): void {
    const wasByName = this.active && this.mode === "names";
    if (this.mode === "contents" && this.outcome === "running") this.stop();
    Object.assign(this, changes);
    if (this.active && this.mode === "names" && !wasByName) this.reindex();
    this.#run();
  }

  /** After files have changed. */
  repeat(): void {
    if (this.active && this.mode === "names") this.reindex();
    else this.set({});
  }

  /** Until it is done, names are looked up among the paths from the time before. */
  reindex(): void {
    this.#indexing ??= call("index_paths", { project: this.#project })
      .catch((failure) => codeOf(failure) === "cancelled" || (this.problem = describe(failure)))
      .then(() => {
        this.#indexing = null;
        if (this.mode === "names" && this.outcome !== "stopped") this.#run();
      });
  }

  /** Resolves once the names found are those for the query as it now stands. */
  async settled(): Promise<void> {
    if (this.mode !== "names") return;
    await this.#finding.idle();
    if (this.paths.length > 0) return;
    await this.#indexing;
    await this.#finding.idle();
  }

  stop(): void {
    clearTimeout(this.#pause);
    [this.#number, this.outcome] = [++searches, "stopped"];
    void call("cancel_search", {});
  }

  apply(event: Event): void {
    if (!("search" in event) || event.search !== this.#number) return;
    if (event.type === "matches") this.matches = [...this.matches, ...event.files];
    else {
      this.outcome = event.truncated ? "truncated" : "complete";
      this.matches = this.matches.toSorted((a, b) => (a.path < b.path ? -1 : 1));
    }
  }

  #run(): void {
    const [project, query, search] = [this.#project, this.query, (this.#number = ++searches)];
    [this.problem, this.matches, this.outcome] = ["", [], this.active ? "running" : "complete"];
    if (!this.active || this.mode === "contents") this.paths = [];
    if (!this.active) return;

    if (this.mode === "names") {
      void this.#finding.replace(async () => {
        const found = await call("find_paths", { project, query });
        if (search !== this.#number) return;
        this.paths = found.paths;
        if (!this.#indexing) this.outcome = found.truncated ? "truncated" : "complete";
      });
      return;
    }
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      call("search_contents", { project, search, query, regex: this.regex }).catch((failure) => {
        if (search === this.#number) [this.problem, this.outcome] = [describe(failure), "complete"];
      });
    }, PAUSE_MS);
  }
}
