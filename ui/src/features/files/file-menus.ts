// The menus of one file or folder, of a selection, and of the project itself.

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
import { displayName } from "../../kit/control-characters";
import { t } from "../../kit/i18n";
import type { Icon } from "../../kit/icon";
import { type MenuItem, openMenu } from "../../kit/menu.svelte";
import { parentOf } from "../../kit/paths";
import type { ProjectFiles } from "../../model/files/project-files";
import type { FileOperations } from "./file-operations";

interface MenuTarget extends Located {
  /** The line, for a match in a file's contents. */
  line?: number;
  open: () => unknown;
  /** Begins a selection with this entry. */
  select?: () => void;
}

export class FileMenus {
  readonly #files: ProjectFiles;
  readonly #operations: FileOperations;

  constructor(files: ProjectFiles, operations: FileOperations) {
    this.#files = files;
    this.#operations = operations;
  }

  forEntry(from: Event | Element, target: MenuTarget): void {
    const files = this.#files;
    const operations = this.#operations;
    const { path, kind, line, open, select } = target;
    openMenu(
      from,
      displayName(path),
      [
        {
          label: t("add-to-context"),
          icon: MessageSquarePlus,
          run: () => files.addToContext(target),
        },
        { label: t("open"), icon: kind === "file" ? File : FolderOpen, run: open },
        { label: t("open-in-editor"), icon: SquarePen, run: () => files.openInEditor(path, line) },
        {
          label: t("reveal"),
          icon: FolderSearch,
          run: () => call("file.reveal", { project: files.id, path }),
        },
        { label: t("copy-path"), icon: Copy, run: () => operations.copyPaths([target]) },
      ],
      this.#createItems(kind === "folder" ? path : parentOf(path)),
      [
        ...(select ? [{ label: t("select"), icon: SquareCheck, run: select }] : []),
        { label: t("rename"), icon: Pencil, run: () => operations.rename(target) },
        ...this.forSelection([target]).slice(-2),
      ],
    );
  }

  /**
   * Returns the items for a selection. Adding to the context is left out: that goes one entry at a
   * time.
   */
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
    openMenu(from, displayName(name), this.#createItems(""), [
      { label: t("refresh"), icon: RotateCw, run: () => this.#files.refresh() },
      {
        label: t("collapse-all"),
        icon: ChevronsDownUp,
        run: () => folders.setExpanded([...folders.expanded], false),
      },
    ]);
  }

  #createItems(folder: string): MenuItem[] {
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
