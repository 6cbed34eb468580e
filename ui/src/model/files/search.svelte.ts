// A search in one project: by name as the user types, or streamed from the files' contents.

import { untrack } from "svelte";
import { call, type Event, type FileMatches, type FoundPath, type ProjectId } from "../../ipc";
import { codeOf, describe } from "../../kit/words";
import { Serial } from "../serial";
import { listedAmong, withReread } from "./matches";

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
  readonly #rechecking = new Serial();
  readonly #watch: () => Promise<void>;
  /** The path of each row on screen. A file has one for every matching line. */
  readonly #shown: string[] = [];
  /** The files that have come on screen since their folders were last watched. */
  #unwatched: string[] = [];
  /** What a repeated search has found so far. The earlier matches show until it ends. */
  #replacing: FileMatches[] | null = null;
  /** Files changed during the running search, which may have read them before that. */
  #outdated = false;

  /** `watch` is called when `watched` has changed, and resolves once their changes are reported. */
  constructor(project: ProjectId, watch: () => Promise<void> = async () => {}) {
    this.#project = project;
    this.#watch = watch;
  }

  /** The files whose matching lines are on screen. */
  get watched(): string[] {
    return this.mode === "contents" ? this.#shown : [];
  }

  /** A row for `path` is on screen until the result is called. Off screen it may have changed unseen. */
  show(path: string): () => void {
    if (untrack(() => this.mode) !== "contents") return () => {};
    if (!this.#shown.includes(path) && this.#unwatched.push(path) === 1)
      setTimeout(() => this.#watchShown(), PAUSE_MS);
    this.#shown.push(path);
    return () => void this.#shown.splice(this.#shown.indexOf(path), 1);
  }

  async #watchShown(): Promise<void> {
    const paths = this.#unwatched;
    this.#unwatched = [];
    await this.#watch();
    await this.#rechecking.run(() => this.#recheck(paths));
  }

  begin(mode: SearchMode): void {
    this.summoned++;
    this.set({ mode });
  }

  set(changes: Partial<Pick<Search, "query" | "mode" | "regex">>): void {
    const wasByName = this.active && this.mode === "names";
    if (this.mode === "contents" && (this.outcome === "running" || this.#replacing)) this.stop();
    Object.assign(this, changes);
    if (this.active && this.mode === "names" && !wasByName) this.reindex();
    this.#run();
  }

  /** After any file may have changed. The results stay on screen until the new ones are in. */
  repeat(): void {
    if (!this.active) return;
    if (this.mode === "names") this.reindex();
    else if (this.outcome === "running" || this.outcome === "stopped") this.recheck();
    else if (!this.problem) {
      this.#replacing = [];
      this.#number = ++searches;
      this.#searchContents();
    }
  }

  /** After a change in a watched folder. It reads only the files among the matches. */
  recheck(): void {
    if (!this.active || this.mode !== "contents") return;
    this.#outdated = true;
    void this.#rechecking.replace(() => this.#recheck(this.matches.map((it) => it.path)));
  }

  async #recheck(paths: string[]): Promise<void> {
    const { query, regex } = this;
    const listed = listedAmong(this.matches, paths);
    if (listed.length === 0) return;
    const args = { project: this.#project, query, regex, paths: listed };
    const found = await call("search.in_files", args);
    if (query === this.query && regex === this.regex)
      this.matches = withReread(this.matches, listed, found);
  }

  /** Until it is done, names are looked up among the paths from the time before. */
  reindex(): void {
    this.#indexing ??= call("search.index", { project: this.#project })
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
    void call("search.cancel", {});
  }

  apply(event: Event): void {
    if (!("search" in event) || event.search !== this.#number) return;
    if (event.type === "matches") {
      if (this.#replacing) this.#replacing.push(...event.files);
      else this.matches = [...this.matches, ...event.files];
      return;
    }
    this.outcome = event.truncated ? "truncated" : "complete";
    this.matches = (this.#replacing ?? this.matches).toSorted((a, b) => (a.path < b.path ? -1 : 1));
    this.#replacing = null;
    if (this.#outdated) this.recheck();
  }

  #run(): void {
    const [project, query, search] = [this.#project, this.query, (this.#number = ++searches)];
    [this.problem, this.matches, this.outcome] = ["", [], this.active ? "running" : "complete"];
    this.#replacing = null;
    if (!this.active || this.mode === "contents") this.paths = [];
    if (!this.active) return;

    if (this.mode === "names") {
      void this.#finding.replace(async () => {
        const found = await call("search.paths", { project, query });
        if (search !== this.#number) return;
        this.paths = found.paths;
        if (!this.#indexing) this.outcome = found.truncated ? "truncated" : "complete";
      });
    } else this.#searchContents();
  }

  #searchContents(): void {
    const project = this.#project;
    const { query } = this;
    const search = this.#number;
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      this.#outdated = false;
      call("search.start", { project, search, query, regex: this.regex }).catch((failure) => {
        if (search === this.#number) [this.problem, this.outcome] = [describe(failure), "complete"];
      });
    }, PAUSE_MS);
  }
}
