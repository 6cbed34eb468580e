// The menus of one entry, of several, and of the project itself.

import {
  ChevronsDownUp,
  Copy,
  Download,
  File,
  FilePlus,
  FolderInput,
  FolderOpen,
  FolderPlus,
  FolderSearch,
  MessageSquarePlus,
  Pencil,
  RotateCw,
  SquareCheck,
  SquarePen,
  Trash,
} from "@lucide/svelte";
import { call, type Located } from "../../ipc";
import type { Icon } from "../../kit/icon";
import { type MenuItem, openMenu } from "../../kit/menu.svelte";
import { parentOf, readable } from "../../kit/readable";
import { t } from "../../kit/words";
import type { ProjectFiles } from "../../model/files/project";
import type { Operations } from "./operations";

interface Subject extends Located {
  /** For a match in a file's contents. */
  line?: number;
  open: () => unknown;
  /** Begins a selection with this entry. */
  select?: () => void;
}

export class Menus {
  readonly #files: ProjectFiles;
  readonly #operations: Operations;

  constructor(files: ProjectFiles, operations: Operations) {
    [this.#files, this.#operations] = [files, operations];
  }

  forEntry(from: Event | Element, subject: Subject): void {
    const [files, operations, { path, kind, line, open, select }] = [
      this.#files,
      this.#operations,
      subject,
    ];
    openMenu(
      from,
      readable(path),
      [
        { label: t("add-to-context"), icon: MessageSquarePlus, run: () => files.attach(subject) },
        { label: t("open"), icon: kind === "file" ? File : FolderOpen, run: open },
        { label: t("open-in-editor"), icon: SquarePen, run: () => files.openInEditor(path, line) },
        {
          label: t("reveal"),
          icon: FolderSearch,
          run: () => call("file.reveal", { project: files.id, path }),
        },
        { label: t("copy-path"), icon: Copy, run: () => operations.copyPaths([subject]) },
      ],
      this.#making(kind === "folder" ? path : parentOf(path)),
      [
        ...(select ? [{ label: t("select"), icon: SquareCheck, run: select }] : []),
        { label: t("rename"), icon: Pencil, run: () => operations.rename(subject) },
        ...this.forSelection([subject]).slice(-2),
      ],
    );
  }

  /** Attaching is left out: context is pointed at, one entry at a time. */
  forSelection(entries: Located[]): (MenuItem & { icon: Icon })[] {
    const operations = this.#operations;
    return [
      { label: t("copy-paths"), icon: Copy, run: () => operations.copyPaths(entries) },
      { label: t("move"), icon: FolderInput, run: () => operations.askWhereToMove(entries) },
      { label: t("download"), icon: Download, run: () => operations.download(entries) },
      { label: t("delete"), icon: Trash, danger: true, run: () => operations.delete(entries) },
    ];
  }

  forProject(from: Event): void {
    const { folders, name } = this.#files;
    openMenu(from, readable(name), this.#making(""), [
      { label: t("refresh"), icon: RotateCw, run: () => this.#files.refresh() },
      {
        label: t("collapse-all"),
        icon: ChevronsDownUp,
        run: () => folders.setExpanded([...folders.expanded], false),
      },
    ]);
  }

  #making(folder: string): MenuItem[] {
    return [
      { label: t("new-file"), icon: FilePlus, run: () => this.#operations.create(folder, "file") },
      {
        label: t("new-folder"),
        icon: FolderPlus,
        run: () => this.#operations.create(folder, "folder"),
      },
    ];
  }
}
