// Everything on screen about one project's files, and what keeps it current.

import { call, type Event, type Located, type Project, type ProjectId } from "../../ipc";
import type { Links } from "../../kit/markdown/links";
import { Folders } from "./folders.svelte";
import { Git } from "./git.svelte";
import { linksIn } from "./links";
import { Search } from "./search.svelte";
import { Viewer } from "./viewer.svelte";

export class ProjectFiles {
  readonly id: ProjectId;
  readonly name: string;
  readonly root: string;
  readonly folders: Folders;
  readonly git: Git;
  readonly search: Search;
  readonly viewer: Viewer;
  /** For the chat, whose paths start at the project's root. */
  readonly links: Links;

  constructor({ id, name, path }: Project) {
    [this.id, this.name, this.root] = [id, name, path];
    this.git = new Git(id);
    this.search = new Search(id, () => this.folders.watch());
    this.viewer = new Viewer(id, () => this.folders.watch());
    this.folders = new Folders(
      id,
      () => this.viewer.selected,
      () => this.search.watched,
    );
    this.links = linksIn(this);
  }

  /** Reads everything again. Only what is on screen is watched, so other changes need this. */
  async refresh(): Promise<void> {
    this.git.refresh();
    this.search.repeat();
    await Promise.all([this.folders.refresh(), this.viewer.refresh()]);
  }

  apply(event: Event): void {
    if (event.type !== "files") this.search.apply(event);
    else if (event.project === this.id) {
      this.git.refresh();
      this.search.recheck();
      void this.folders.relist(event.relist).then(() => this.viewer.document?.check());
    }
  }

  /** Runs one of the user's own operations on files, with the viewer's edits safe first. */
  async change<T>(operation: () => Promise<T>): Promise<T> {
    await this.viewer.written();
    try {
      return await operation();
    } finally {
      await this.refresh();
    }
  }

  async attach({ path, kind }: Located): Promise<void> {
    await call("chip.add", { project: this.id, path, kind });
  }

  async openInEditor(path: string, line: number | null = null): Promise<void> {
    await call("file.open_in_editor", { project: this.id, path, line });
  }
}
