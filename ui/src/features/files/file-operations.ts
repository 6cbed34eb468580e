// The user's operations on files and folders, each with its prompt, its command and its
// confirmation.

import { call, type EntryKind, type Located } from "../../ipc";
import { displayName } from "../../kit/control-characters";
import { t } from "../../kit/i18n";
import { baseName } from "../../kit/paths";
import { ask } from "../../kit/prompt.svelte";
import { notify, showError, withProgress } from "../../kit/toasts.svelte";
import type { ProjectFiles } from "../../model/files/project-files";
import { folderPicker } from "../../widgets/folder-picker.svelte";

const pathsOf = (entries: Located[]): string[] => entries.map((entry) => entry.path);

/** Returns the arguments of a message that names one entry, or counts several. */
export function messageArgsOf(entries: Located[]): { count: number; name: string } {
  return { count: entries.length, name: displayName(baseName(entries[0]?.path ?? "")) };
}

export class FileOperations {
  readonly #files: ProjectFiles;
  /** Puts the tree's cursor on an entry, or just clears the selection. */
  readonly #selectEntry: (path: string | null) => void;

  constructor(files: ProjectFiles, selectEntry: (path: string | null) => void) {
    this.#files = files;
    this.#selectEntry = selectEntry;
  }

  async create(folder: string, kind: EntryKind): Promise<void> {
    const files = this.#files;
    const submit = async (name: string): Promise<void> => {
      const path = await files.runOperation(() =>
        call("file.create", { project: files.id, folder, name, kind }),
      );
      await files.folders.setExpanded([folder], true);
      this.#selectEntry(path);
      if (kind === "file") await files.viewer.open(path, { keep: true, line: 1 });
    };
    const title = kind === "file" ? t("new-file") : t("new-folder");
    const text = t("in-folder", { folder: displayName(folder || files.name) });
    await ask({ title, text, yes: t("create"), input: { initial: "", submit } });
  }

  async rename({ path }: Located): Promise<void> {
    const initial = displayName(baseName(path));
    const submit = async (name: string): Promise<void> => {
      // The displayed form of a name with hidden characters differs from it, and must not replace
      // it unasked.
      if (name === initial) return;
      const newPath = await this.#files.runOperation(() =>
        call("file.rename", { project: this.#files.id, path, name }),
      );
      this.#selectEntry(newPath);
    };
    await ask({
      title: t("rename-title", { name: initial }),
      yes: t("rename"),
      input: { initial, submit },
    });
  }

  async move(entries: Located[], folder: string): Promise<void> {
    const files = this.#files;
    await this.#runWithProgress(t("moving"), () =>
      call("file.move", { project: files.id, paths: pathsOf(entries), folder }),
    );
    this.#selectEntry(null);
    notify(t("moved", { ...messageArgsOf(entries), folder: displayName(folder || files.name) }));
  }

  askWhereToMove(entries: Located[]): void {
    const onchoose = async (path: string): Promise<void> => {
      const folder = await call("file.locate", { project: this.#files.id, path });
      await this.move(entries, folder.path);
    };
    folderPicker.request = {
      title: t("move-title", messageArgsOf(entries)),
      action: t("move-here"),
      start: this.#files.root,
      onchoose,
    };
  }

  download(entries: Located[]): void {
    const onchoose = async (folder: string): Promise<void> => {
      // Listing the folder checks it, so that the dialog shows an error. The copy goes on after it
      // has closed.
      await call("picker.list", { path: folder, filter: "" });
      this.#copy(() =>
        call("file.download", { project: this.#files.id, paths: pathsOf(entries), folder }),
      ).catch(showError);
    };
    folderPicker.request = {
      title: t("download-title", messageArgsOf(entries)),
      action: t("download-here"),
      onchoose,
    };
  }

  async copyIn(sources: string[], folder: string): Promise<void> {
    await this.#copy(() => call("file.copy_in", { project: this.#files.id, sources, folder }));
    await this.#files.folders.setExpanded([folder], true);
  }

  async delete(entries: Located[]): Promise<void> {
    const confirmed = await ask({
      title: t("delete-title", messageArgsOf(entries)),
      text: t("delete-text"),
      yes: t("delete-yes"),
      danger: true,
    });
    if (!confirmed) return;
    await this.#runWithProgress(t("deleting"), () =>
      call("file.trash", { project: this.#files.id, paths: pathsOf(entries) }),
    );
    this.#selectEntry(null);
  }

  async copyPaths(entries: Located[]): Promise<void> {
    await navigator.clipboard.writeText(pathsOf(entries).join("\n"));
    notify(t("copied"));
  }

  async #copy(command: () => Promise<string[]>): Promise<void> {
    const names = await this.#runWithProgress(t("copying"), command);
    notify(t("copied-as", { names: names.map(displayName).join(", ") }));
  }

  #runWithProgress<T>(text: string, command: () => Promise<T>): Promise<T> {
    return withProgress(text, this.#files.runOperation(command), () =>
      call("file.cancel_copy", {}),
    );
  }
}
