// Where the links and paths in Markdown lead.

import { File, MessageSquarePlus, SquarePen } from "@lucide/svelte";
import { call } from "../../ipc";
import type { Links, Place } from "../../kit/markdown/links";
import { openMenu } from "../../kit/menu.svelte";
import { ask } from "../../kit/question.svelte";
import { readable } from "../../kit/readable";
import { t } from "../../kit/words";
import { windows } from "../windows.svelte";
import type { ProjectFiles } from "./project";

/** As in `a.ts:12`, `a.ts:12:5`, `a.ts:12-14` and `a.ts#L12`. */
const LINE = /(?::|#L)(\d{1,9})(?:[:-]L?\d+)?$/;

/** Relative paths start at `folder`. */
export function linksIn(files: ProjectFiles, folder: string): Links {
  async function find(text: string): Promise<Place | null> {
    const file = await locateFile(files, folder, text.replace(LINE, ""));
    if (file === undefined) return null;
    const line = Number(LINE.exec(text)?.[1]) || null;
    const open = (): Promise<unknown> => windows.ask("main", "openFile", file, line);
    const items = [
      { label: t("open"), icon: File, run: open },
      { label: t("open-in-editor"), icon: SquarePen, run: () => files.openInEditor(file, line) },
      {
        label: t("add-to-context"),
        icon: MessageSquarePlus,
        run: () => files.attach({ path: file, kind: "file" }),
      },
    ];
    return { open, showMenu: (event) => openMenu(event, readable(file), items) };
  }
  return {
    follow,
    find,
    findAddress: (address) => find(pathIn(address) + (LINE.exec(address)?.[0] ?? "")),
  };
}

/** The path in a link's address, which is percent-encoded and may be a `file:` address. */
export function pathIn(address: string): string {
  const path = address
    .replace(LINE, "")
    .replace(/[#?].*/, "")
    .replace(/^file:\/\/(\/(?=[a-z]:))?/i, "");
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

export async function locateFile(
  files: ProjectFiles,
  folder: string,
  path: string,
): Promise<string | undefined> {
  const from = folder && !path.startsWith("/") ? `${folder}/${path}` : path;
  const found = await call("locate", { project: files.id, path: from }).catch(() => null);
  return found?.kind === "file" ? found.path : undefined;
}

/** Opens a link in the browser, showing its address first unless its words already do. */
async function follow(address: string, words: string): Promise<void> {
  const shown = address === words || address === `${words}/`;
  if (shown || (await ask({ title: t("link-title"), detail: address, yes: t("link-open") }))) {
    await call("open_link", { address });
  }
}
