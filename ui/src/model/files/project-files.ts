// Everything that the UI holds about one project's files, and what keeps it current.

import { call, type EventOf, type Located, type Project, type ProjectId } from "../../ipc";
import { Folders } from "./folders.svelte";
import { GitState } from "./git-status.svelte";
import { FileSearch } from "./search.svelte";
import { ViewerState } from "./viewer.svelte";

export class ProjectFiles {
  readonly id: ProjectId;
  readonly name: string;
  readonly root: string;
  readonly folders: Folders;
  readonly git: GitState;
  readonly search: FileSearch;
  readonly viewer: ViewerState;

  constructor({ id, name, path }: Project) {
    this.id = id;
    this.name = name;
    this.root = path;
    this.git = new GitState(id);
    this.search = new FileSearch(id, () => this.folders.watch());
    this.viewer = new ViewerState(id, () => this.folders.watch());
    this.folders = new Folders(
      id,
      () => this.viewer.activePath,
      () => this.search.watchedFiles,
    );
  }

  /** Reads everything again. Only what is on screen is watched, so other changes need this. */
  async refresh(): Promise<void> {
    this.git.refresh();
    this.search.repeat();
    await Promise.all([this.folders.refresh(), this.viewer.refresh()]);
  }

  handleFilesChanged({ project, relist }: EventOf<"files">): void {
    if (project !== this.id) return;
    this.git.refresh();
    this.search.recheck();
    void this.folders.relist(relist).then(() => this.viewer.activeFile?.reload());
  }

  /**
   * Runs a file operation of the user's. The viewer's edits are stored first, and all is reloaded
   * after.
   */
  async runOperation<T>(operation: () => Promise<T>): Promise<T> {
    await this.viewer.flush();
    try {
      return await operation();
    } finally {
      await this.refresh();
    }
  }

  /** Adds a path to the active chat's context, as a chip. */
  async addToContext({ path, kind }: Located): Promise<void> {
    await call("chip.add", { project: this.id, path, kind });
  }

  async openInEditor(path: string, line: number | null = null): Promise<void> {
    await call("file.open_in_editor", { project: this.id, path, line });
  }
}
