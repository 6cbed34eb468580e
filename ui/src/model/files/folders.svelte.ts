// Which folders of a project are open, and what is in them. A folder is read only while it shows.

import { SvelteMap, SvelteSet } from "svelte/reactivity";
import { call, type Listing, type ProjectId } from "../../ipc";
import { parentOf } from "../../kit/readable";
import { describe } from "../../kit/words";
import { Serial } from "../serial";

export class Folders {
  readonly expanded = new SvelteSet<string>();
  /** A folder's entries, or why it can't be read. */
  readonly listings = new SvelteMap<string, Listing | string>();
  /** The folders that are selected in the tree. */
  selected: string[] = $state.raw([]);
  /** Why live updates are off. */
  watchProblem = $state("");

  readonly #project: ProjectId;
  readonly #openFile: () => string | null;
  readonly #foundFiles: () => string[];
  readonly #expansion = new Serial();
  readonly #watching = new Serial();
  readonly #reading: Record<string, Serial> = Object.create(null);

  constructor(project: ProjectId, openFile: () => string | null, foundFiles: () => string[]) {
    this.#foundFiles = foundFiles;
    [this.#project, this.#openFile] = [project, openFile];
  }

  async refresh(): Promise<void> {
    await this.#expansion.run(async () => {
      const stored = await call("folder.list_expanded", { project: this.#project });
      for (const folder of this.expanded)
        if (!stored.includes(folder)) this.expanded.delete(folder);
      for (const folder of stored) this.expanded.add(folder);
    });
    await this.relist(this.#shown());
  }

  async setExpanded(folders: string[], expanded: boolean): Promise<void> {
    await this.#expansion.run(async () => {
      for (const folder of folders.filter(Boolean)) {
        await call("folder.set_expanded", { project: this.#project, folder, expanded });
        this.expanded[expanded ? "add" : "delete"](folder);
      }
    });
    await this.relist([]);
  }

  /** Reads `changed` again, and whatever shows but has no entries yet. */
  async relist(changed: string[]): Promise<void> {
    const shown = this.#shown();
    for (const folder of this.listings.keys())
      if (!shown.includes(folder)) this.listings.delete(folder);
    const stale = shown.filter(
      (it) => changed.includes(it) || typeof this.listings.get(it) !== "object",
    );
    // Watching comes first, so that no change falls between the two.
    await this.watch();
    await Promise.all(stale.map((folder) => this.#read(folder)));
  }

  async watch(): Promise<void> {
    await this.#watching.replace(async () => {
      const file = this.#openFile();
      const folders = [...this.#shown(), ...(file ? [file, parentOf(file)] : [])];
      // eslint-disable-next-line svelte/prefer-svelte-reactivity -- It only drops repeats.
      folders.push(...new Set(this.#foundFiles().map(parentOf)));
      this.watchProblem = await call("folder.watch", { project: this.#project, folders }).then(
        () => "",
        describe,
      );
    });
  }

  #read(folder: string): Promise<unknown> {
    return (this.#reading[folder] ??= new Serial()).replace(async () => {
      const listing = await call("folder.list", { project: this.#project, folder }).catch(describe);
      if (this.#isShown(folder) && !same(listing, this.listings.get(folder)))
        this.listings.set(folder, listing);
    });
  }

  #shown(): string[] {
    return ["", ...this.expanded].filter((folder) => this.#isShown(folder));
  }

  #isShown(folder: string): boolean {
    return folder === "" || (this.expanded.has(folder) && this.#isShown(parentOf(folder)));
  }
}

/** An unchanged folder then costs no redrawing. */
function same(a: Listing | string, b: Listing | string | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
