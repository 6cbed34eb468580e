// A search in one project: by name as the user types, or streamed from the files' contents.

import { untrack } from "svelte";
import { call, type EventOf, type FileMatches, type FoundPath, type ProjectId } from "../../ipc";
import { errorCode, errorMessage } from "../../kit/i18n";
import { SerialQueue } from "../serial-queue";
import { pathsWithMatches, replaceMatches } from "./matches";

export type SearchMode = "names" | "contents";

/**
 * A search of the contents, which reads every file, starts only after typing has paused this long.
 */
const DEBOUNCE_MS = 120;
let lastSearchId = 0;

/** Returns an id for a search's events that is unique across projects. */
function nextSearchId(): number {
  lastSearchId++;
  return lastSearchId;
}

export class FileSearch {
  query = $state("");
  mode: SearchMode = $state("names");
  regex = $state(false);
  paths: FoundPath[] = $state.raw([]);
  matches: FileMatches[] = $state.raw([]);
  /** Whether the last search is still running, or how it ended. */
  status: "running" | "complete" | "truncated" | "stopped" = $state("complete");
  errorText = $state("");
  /** Counts requests for the search box to take the focus. */
  focusRequests = $state(0);
  readonly active: boolean = $derived(this.query.trim() !== "");

  readonly #project: ProjectId;
  readonly #nameQueue = new SerialQueue();
  /** The id of the current search. Results that carry another id are stale. */
  #searchId = 0;
  #indexing: Promise<unknown> | null = null;
  #debounceTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #recheckQueue = new SerialQueue();
  readonly #watch: () => Promise<void>;
  /** The path of each row on screen. A file has one for every matching line. */
  readonly #visiblePaths: string[] = [];
  /** The files that have come on screen since their folders were last watched. */
  #unwatched: string[] = [];
  /** The matches that a repeated search has found so far. The earlier ones show until it ends. */
  #nextMatches: FileMatches[] | null = null;
  /**
   * Whether files changed during the running search, which may have read them before the change.
   */
  #outdated = false;

  /**
   * `watch` is called when `watchedFiles` has changed, and resolves once those files are watched.
   */
  constructor(project: ProjectId, watch: () => Promise<void> = async () => {}) {
    this.#project = project;
    this.#watch = watch;
  }

  /** The files whose matching lines are on screen. */
  get watchedFiles(): string[] {
    return this.mode === "contents" ? this.#visiblePaths : [];
  }

  /**
   * Registers a visible row for `path`, until the returned function is called. A file that comes on
   * screen is watched and searched again, since it may have changed unnoticed.
   */
  registerRow(path: string): () => void {
    if (untrack(() => this.mode) !== "contents") return () => {};
    if (!this.#visiblePaths.includes(path)) {
      this.#unwatched.push(path);
      if (this.#unwatched.length === 1) setTimeout(() => this.#watchVisible(), DEBOUNCE_MS);
    }
    this.#visiblePaths.push(path);
    return () => {
      this.#visiblePaths.splice(this.#visiblePaths.indexOf(path), 1);
    };
  }

  async #watchVisible(): Promise<void> {
    const paths = this.#unwatched;
    this.#unwatched = [];
    await this.#watch();
    await this.#recheckQueue.run(() => this.#recheck(paths));
  }

  /** Switches to `mode`, and asks the search box to take the focus. */
  focus(mode: SearchMode): void {
    this.focusRequests++;
    this.set({ mode });
  }

  set(changes: Partial<Pick<FileSearch, "query" | "mode" | "regex">>): void {
    const wasByName = this.active && this.mode === "names";
    if (this.mode === "contents" && (this.status === "running" || this.#nextMatches)) this.stop();
    Object.assign(this, changes);
    if (this.active && this.mode === "names" && !wasByName) this.reindex();
    this.#run();
  }

  /**
   * Searches again after any file may have changed. The old results stay until the new ones are in.
   */
  repeat(): void {
    if (!this.active) return;
    if (this.mode === "names") this.reindex();
    else if (this.status === "running" || this.status === "stopped") this.recheck();
    else if (!this.errorText) {
      this.#nextMatches = [];
      this.#searchId = nextSearchId();
      this.#searchContents();
    }
  }

  /** Searches only the matching files again, after a change in a watched folder. */
  recheck(): void {
    if (!this.active || this.mode !== "contents") return;
    this.#outdated = true;
    void this.#recheckQueue.replace(() => this.#recheck(this.matches.map((file) => file.path)));
  }

  async #recheck(paths: string[]): Promise<void> {
    const { query, regex } = this;
    const listed = pathsWithMatches(this.matches, paths);
    if (listed.length === 0) return;
    const args = { project: this.#project, query, regex, paths: listed };
    const found = await call("search.in_files", args);
    if (query === this.query && regex === this.regex)
      this.matches = replaceMatches(this.matches, listed, found);
  }

  /** Rebuilds the index of paths. Until that is done, names are looked up in the previous index. */
  reindex(): void {
    this.#indexing ??= call("search.index", { project: this.#project })
      .catch((error) => {
        if (errorCode(error) !== "cancelled") this.errorText = errorMessage(error);
      })
      .then(() => {
        this.#indexing = null;
        if (this.mode === "names" && this.status !== "stopped") this.#run();
      });
  }

  /** Resolves once `paths` holds the results for the current query. */
  async settled(): Promise<void> {
    if (this.mode !== "names") return;
    await this.#nameQueue.idle();
    if (this.paths.length > 0) return;
    await this.#indexing;
    await this.#nameQueue.idle();
  }

  stop(): void {
    clearTimeout(this.#debounceTimer);
    this.#searchId = nextSearchId();
    this.status = "stopped";
    void call("search.cancel", {});
  }

  handleMatches({ search, files }: EventOf<"matches">): void {
    if (search !== this.#searchId) return;
    if (this.#nextMatches) this.#nextMatches.push(...files);
    else this.matches = [...this.matches, ...files];
  }

  handleFinished(event: EventOf<"searched">): void {
    if (event.search !== this.#searchId) return;
    this.status = event.truncated ? "truncated" : "complete";
    this.matches = (this.#nextMatches ?? this.matches).toSorted((a, b) =>
      a.path < b.path ? -1 : 1,
    );
    this.#nextMatches = null;
    if (this.#outdated) this.recheck();
  }

  #run(): void {
    this.#searchId = nextSearchId();
    const project = this.#project;
    const query = this.query;
    const search = this.#searchId;
    this.errorText = "";
    this.matches = [];
    this.status = this.active ? "running" : "complete";
    this.#nextMatches = null;
    if (!this.active || this.mode === "contents") this.paths = [];
    if (!this.active) return;

    if (this.mode === "names") {
      void this.#nameQueue.replace(async () => {
        const found = await call("search.paths", { project, query });
        if (search !== this.#searchId) return;
        this.paths = found.paths;
        if (!this.#indexing) this.status = found.truncated ? "truncated" : "complete";
      });
    } else this.#searchContents();
  }

  #searchContents(): void {
    const project = this.#project;
    const { query } = this;
    const search = this.#searchId;
    clearTimeout(this.#debounceTimer);
    this.#debounceTimer = setTimeout(() => {
      this.#outdated = false;
      call("search.start", { project, search, query, regex: this.regex }).catch((error) => {
        if (search === this.#searchId) {
          this.errorText = errorMessage(error);
          this.status = "complete";
        }
      });
    }, DEBOUNCE_MS);
  }
}
