// What the user can do to entries: the questions asked, the command sent, the confirmation shown.

import { call, type EntryKind, type Located } from "../../ipc";
import { ask } from "../../kit/question.svelte";
import { lastName, readable } from "../../kit/readable";
import { notify, report, withProgress } from "../../kit/toasts.svelte";
import { t } from "../../kit/words";
import type { ProjectFiles } from "../../model/files/project";
import { picking } from "../../model/picking.svelte";

const pathsOf = (entries: Located[]): string[] => entries.map((it) => it.path);

/** The arguments of a message that names one entry, or counts several. */
export function naming(entries: Located[]): { count: number; name: string } {
  return { count: entries.length, name: readable(lastName(entries[0]?.path ?? "")) };
}

export class Operations {
  readonly #files: ProjectFiles;
  /** Puts the tree's cursor on an entry, or just clears the selection. */
  readonly #point: (path: string | null) => void;

  constructor(files: ProjectFiles, point: (path: string | null) => void) {
    [this.#files, this.#point] = [files, point];
  }

  async create(folder: string, kind: EntryKind): Promise<void> {
    const files = this.#files;
    const submit = async (name: string): Promise<void> => {
      const path = await files.change(() =>
        call("file.create", { project: files.id, folder, name, kind }),
      );
      await files.folders.setExpanded([folder], true);
      this.#point(path);
      if (kind === "file") await files.viewer.open(path, { keep: true, line: 1 });
    };
    const [title, text] = [
      kind === "file" ? t("new-file") : t("new-folder"),
      t("in-folder", { folder: readable(folder || files.name) }),
    ];
    await ask({ title, text, yes: t("create"), name: { initial: "", submit } });
  }

  async rename({ path }: Located): Promise<void> {
    const initial = readable(lastName(path));
    const submit = async (name: string): Promise<void> => {
      // What is shown of an odd name is not that name, and must not replace it unasked.
      if (name !== initial)
        this.#point(
          await this.#files.change(() =>
            call("file.rename", { project: this.#files.id, path, name }),
          ),
        );
    };
    await ask({
      title: t("rename-title", { name: initial }),
      yes: t("rename"),
      name: { initial, submit },
    });
  }

  async move(entries: Located[], folder: string): Promise<void> {
    const files = this.#files;
    await this.#long(t("moving"), () =>
      call("file.move", { project: files.id, paths: pathsOf(entries), folder }),
    );
    this.#point(null);
    notify(t("moved", { ...naming(entries), folder: readable(folder || files.name) }));
  }

  askWhereToMove(entries: Located[]): void {
    const onchoose = async (path: string): Promise<void> =>
      this.move(entries, (await call("file.locate", { project: this.#files.id, path })).path);
    picking.current = {
      title: t("move-title", naming(entries)),
      action: t("move-here"),
      start: this.#files.root,
      onchoose,
    };
  }

  download(entries: Located[]): void {
    const onchoose = async (folder: string): Promise<void> => {
      // A folder that can't be used is told in the dialog. The copying then goes on without it.
      await call("picker.list", { path: folder, filter: "" });
      this.#copy(() =>
        call("file.download", { project: this.#files.id, paths: pathsOf(entries), folder }),
      ).catch(report);
    };
    picking.current = {
      title: t("download-title", naming(entries)),
      action: t("download-here"),
      onchoose,
    };
  }

  async copyIn(sources: string[], folder: string): Promise<void> {
    await this.#copy(() => call("file.copy_in", { project: this.#files.id, sources, folder }));
    await this.#files.folders.setExpanded([folder], true);
  }

  async delete(entries: Located[]): Promise<void> {
    if (
      !(await ask({
        title: t("delete-title", naming(entries)),
        text: t("delete-text"),
        yes: t("delete-yes"),
        danger: true,
      }))
    )
      return;
    await this.#long(t("deleting"), () =>
      call("file.trash", { project: this.#files.id, paths: pathsOf(entries) }),
    );
    this.#point(null);
  }

  async copyPaths(entries: Located[]): Promise<void> {
    await navigator.clipboard.writeText(pathsOf(entries).join("\n"));
    notify(t("copied"));
  }

  async #copy(command: () => Promise<string[]>): Promise<void> {
    const names = await this.#long(t("copying"), command);
    notify(t("copied-as", { names: names.map(readable).join(", ") }));
  }

  #long<T>(text: string, command: () => Promise<T>): Promise<T> {
    return withProgress(text, this.#files.change(command), () => call("file.cancel_copy", {}));
  }
}
