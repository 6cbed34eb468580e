// Which folders of a project are expanded, and their entries. A folder is read only while visible.

import { SvelteMap, SvelteSet } from "svelte/reactivity";
import { call, type Listing, type ProjectId } from "../../ipc";
import { errorMessage } from "../../kit/i18n";
import { parentOf } from "../../kit/paths";
import { SerialQueue } from "../serial-queue";

export class Folders {
  readonly expanded = new SvelteSet<string>();
  /** Each visible folder's entries, or the text of the error that reading it gave. */
  readonly listings = new SvelteMap<string, Listing | string>();
  /** The folders that are selected in the tree. */
  selected: string[] = $state.raw([]);
  /** Why the folders can't be watched for changes, or "". */
  watchErrorText = $state("");

  readonly #project: ProjectId;
  readonly #activeFile: () => string | null;
  readonly #matchedFiles: () => string[];
  readonly #expandQueue = new SerialQueue();
  readonly #watchQueue = new SerialQueue();
  readonly #readQueues: Record<string, SerialQueue> = Object.create(null);

  /** `activeFile` and `matchedFiles` name files to watch besides the open folders. */
  constructor(project: ProjectId, activeFile: () => string | null, matchedFiles: () => string[]) {
    this.#matchedFiles = matchedFiles;
    this.#project = project;
    this.#activeFile = activeFile;
  }

  async refresh(): Promise<void> {
    await this.#expandQueue.run(async () => {
      const stored = await call("folder.list_expanded", { project: this.#project });
      for (const folder of this.expanded)
        if (!stored.includes(folder)) this.expanded.delete(folder);
      for (const folder of stored) this.expanded.add(folder);
    });
    await this.relist(this.#visibleFolders());
  }

  async setExpanded(folders: string[], expanded: boolean): Promise<void> {
    await this.#expandQueue.run(async () => {
      for (const folder of folders.filter(Boolean)) {
        await call("folder.set_expanded", { project: this.#project, folder, expanded });
        if (expanded) this.expanded.add(folder);
        else this.expanded.delete(folder);
      }
    });
    await this.relist([]);
  }

  /** Reads the `changed` folders again, and any visible folder that has no entries yet. */
  async relist(changed: string[]): Promise<void> {
    const visible = this.#visibleFolders();
    for (const folder of this.listings.keys())
      if (!visible.includes(folder)) this.listings.delete(folder);
    const stale = visible.filter(
      (folder) => changed.includes(folder) || typeof this.listings.get(folder) !== "object",
    );
    // Watching starts before reading, so that no change falls between the two.
    await this.watch();
    await Promise.all(stale.map((folder) => this.#read(folder)));
  }

  async watch(): Promise<void> {
    await this.#watchQueue.replace(async () => {
      const file = this.#activeFile();
      const folders = [...this.#visibleFolders(), ...(file ? [file, parentOf(file)] : [])];
      // eslint-disable-next-line svelte/prefer-svelte-reactivity -- The set only drops repeats.
      folders.push(...new Set(this.#matchedFiles().map(parentOf)));
      try {
        await call("folder.watch", { project: this.#project, folders });
        this.watchErrorText = "";
      } catch (error) {
        this.watchErrorText = errorMessage(error);
      }
    });
  }

  #read(folder: string): Promise<unknown> {
    this.#readQueues[folder] ??= new SerialQueue();
    return this.#readQueues[folder].replace(async () => {
      const listing = await call("folder.list", { project: this.#project, folder }).catch(
        errorMessage,
      );
      if (this.#isVisible(folder) && !isSameListing(listing, this.listings.get(folder)))
        this.listings.set(folder, listing);
    });
  }

  #visibleFolders(): string[] {
    return ["", ...this.expanded].filter((folder) => this.#isVisible(folder));
  }

  #isVisible(folder: string): boolean {
    return folder === "" || (this.expanded.has(folder) && this.#isVisible(parentOf(folder)));
  }
}

/** Compares two listings, so that an unchanged folder isn't rendered again. */
function isSameListing(a: Listing | string, b: Listing | string | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
