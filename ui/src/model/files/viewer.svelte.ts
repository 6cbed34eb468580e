// The viewer's tabs in one project.

import { call, type FileTab, type FileTabs, type ProjectId } from "../../ipc";
import { preferences } from "../preferences.svelte";
import { SerialQueue } from "../serial-queue";
import { OpenFile, type ViewRequest } from "./open-file.svelte";

export class ViewerState {
  tabs: FileTab[] = $state.raw([]);
  /** The active tab's file. */
  activeFile: OpenFile | null = $state.raw(null);
  readonly activePath: string | null = $derived(this.activeFile?.path ?? null);
  /** Counts the times that the user opened a file. */
  openCount = $state(0);

  readonly #project: ProjectId;
  readonly #watch: () => Promise<void>;
  readonly #queue = new SerialQueue();
  /** The files that have been loaded. A tab's file is loaded when the tab first becomes active. */
  #files: OpenFile[] = $state.raw([]);

  /** `watch` is called when another file becomes active, and resolves once that file is watched. */
  constructor(project: ProjectId, watch: () => Promise<void>) {
    this.#project = project;
    this.#watch = watch;
  }

  refresh(): Promise<void> {
    return this.#updateTabs(() => call("viewer.list_tabs", { project: this.#project }));
  }

  /**
   * Opens a file. Without `keep` it gets a preview tab, which the next file replaces unless it was
   * edited. With `keep`, the editor also takes the focus.
   */
  async open(
    path: string,
    {
      keep = false,
      line,
      heading,
    }: { keep?: boolean } & Pick<ViewRequest, "line" | "heading"> = {},
  ): Promise<void> {
    await this.#updateTabs(() => call("viewer.open", { project: this.#project, path, keep }));
    // On a touch screen, the focus would bring up the on-screen keyboard.
    if (this.activeFile?.path === path)
      this.activeFile.request({ line, heading, focus: keep && !preferences.touch });
    this.openCount++;
  }

  /** Closes a tab, and drops its unsaved edits without asking. */
  async close(tab: FileTab): Promise<void> {
    await this.#updateTabs(() => call("viewer.close", { project: this.#project, path: tab.path }));
  }

  isEdited(tab: FileTab): boolean {
    const file = this.#files.find((file) => file.path === tab.path);
    return file?.disk ? file.edited : tab.edited;
  }

  /** Whether the tab is a preview, which the next file that is opened replaces. */
  isPreview(tab: FileTab): boolean {
    return tab.passing && !this.#files.some((file) => file.path === tab.path && file.everEdited);
  }

  /** Resolves once the host has every edit. */
  flush(): Promise<unknown> {
    return Promise.all(this.#files.map((file) => file.flush()));
  }

  async #updateTabs(command: () => Promise<FileTabs>): Promise<void> {
    await this.#queue.run(async () => {
      await this.flush();
      const { tabs, selected } = await command();
      const open = this.#files.filter((file) => tabs.some((tab) => tab.path === file.path));
      const known = open.find((file) => file.path === selected);
      this.activeFile = selected === null ? null : (known ?? new OpenFile(this.#project, selected));
      this.tabs = tabs;
      this.#files = this.activeFile && !known ? [...open, this.activeFile] : open;
    });
    // Watching starts before reading, so that no change falls between the two.
    void this.#watch().then(() => this.activeFile?.reload());
  }
}
