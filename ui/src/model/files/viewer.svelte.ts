// The viewer's tabs in one project.

import { call, type FileTab, type FileTabs, type ProjectId } from "../../ipc";
import { ask } from "../../kit/question.svelte";
import { lastName, readable } from "../../kit/readable";
import { t } from "../../kit/words";
import { preferences } from "../preferences.svelte";
import { Serial } from "../serial";
import { Document, type Wish } from "./document.svelte";

export class Viewer {
  tabs: FileTab[] = $state.raw([]);
  /** The file in front. */
  document: Document | null = $state.raw(null);
  readonly selected: string | null = $derived(this.document?.path ?? null);
  /** Counts the times that the user opened a file. */
  opened = $state(0);

  readonly #project: ProjectId;
  readonly #watch: () => Promise<void>;
  readonly #changes = new Serial();
  /** A tab's file is read when it is first in front. */
  #documents: Document[] = $state.raw([]);

  /** `watch` is told when another file comes to the front. */
  constructor(project: ProjectId, watch: () => Promise<void>) {
    [this.#project, this.#watch] = [project, watch];
  }

  refresh(): Promise<void> {
    return this.#change(() => call("viewer.list_tabs", { project: this.#project }));
  }

  /**
   * Without `keep`, the tab makes way for the next file unless it is edited. With it, the
   * editor also takes the focus.
   */
  async open(
    path: string,
    { keep = false, line, heading }: { keep?: boolean } & Pick<Wish, "line" | "heading"> = {},
  ): Promise<void> {
    await this.#change(() => call("viewer.open", { project: this.#project, path, keep }));
    // The focus would bring up an on-screen keyboard.
    if (this.document?.path === path)
      this.document.ask({ line, heading, focus: keep && !preferences.touch });
    this.opened++;
  }

  async close(tab: FileTab): Promise<void> {
    if (this.isEdited(tab)) {
      await this.open(tab.path);
      const document = this.document;
      if (document?.path !== tab.path || !(await this.#settleEdits(document))) return;
    }
    await this.#change(() => call("viewer.close", { project: this.#project, path: tab.path }));
  }

  /** Asks what becomes of the edits. False if the user cancels, or they are still unsaved. */
  async #settleEdits(document: Document): Promise<boolean> {
    await document.check();
    const { conflict, disk } = document;
    const answer = await ask({
      title: t("close-edited-title", { name: readable(lastName(document.path)) }),
      text: conflict,
      yes: conflict ? t("keep-mine") : t("save"),
      other: t("close-edited-discard"),
      danger: conflict !== "",
    });
    if (answer !== "yes") return answer === "other";
    await document.save(conflict ? disk?.version : undefined);
    return !document.edited;
  }

  isEdited(tab: FileTab): boolean {
    const document = this.#documents.find((it) => it.path === tab.path);
    return document?.disk ? document.edited : tab.edited;
  }

  isPassing(tab: FileTab): boolean {
    return tab.passing && !this.#documents.some((it) => it.path === tab.path && it.everEdited);
  }

  /** Resolves once the core has every edit. */
  written(): Promise<unknown> {
    return Promise.all(this.#documents.map((document) => document.written()));
  }

  async #change(command: () => Promise<FileTabs>): Promise<void> {
    await this.#changes.run(async () => {
      await this.written();
      const { tabs, selected } = await command();
      const open = this.#documents.filter((it) => tabs.some((tab) => tab.path === it.path));
      const known = open.find((it) => it.path === selected);
      this.document = selected === null ? null : (known ?? new Document(this.#project, selected));
      [this.tabs, this.#documents] = [
        tabs,
        this.document && !known ? [...open, this.document] : open,
      ];
    });
    // Watching comes first, so that no change falls between the two.
    void this.#watch().then(() => this.document?.check());
  }
}
