// Where the links and paths in Markdown lead.

import { File, MessageSquarePlus, SquarePen } from "@lucide/svelte";
import { call } from "../../ipc";
import type { Links, Place } from "../../kit/markdown/links";
import { openMenu } from "../../kit/menu.svelte";
import { ask } from "../../kit/question.svelte";
import { parentOf, readable } from "../../kit/readable";
import { t } from "../../kit/words";
import { windows } from "../windows.svelte";
import type { ProjectFiles } from "./project";

/** As in `a.ts:12`, `a.ts:12:5`, `a.ts:12-14` and `a.ts#L12`. */
const LINE = /(?::|#L)(\d{1,9})(?:[:-]L?\d+)?$/;

/** For the Markdown file at `source`, or without one for a chat, whose paths start at the root. */
export function linksIn(files: ProjectFiles, source = ""): Links {
  async function find(text: string): Promise<Place | null> {
    const file = await locateFile(files, parentOf(source), text.replace(LINE, ""));
    return file === undefined ? null : placeOf(file, lineIn(text), null);
  }

  async function findAddress(address: string): Promise<Place | null> {
    const inSource = source !== "" && address.startsWith("#");
    const file = inSource ? source : await locateFile(files, parentOf(source), pathIn(address));
    if (file === undefined) return null;
    const line = lineIn(address);
    const fragment = line === null ? /#(.*)/.exec(address)?.[1] : undefined;
    return placeOf(file, line, fragment === undefined ? null : decoded(fragment));
  }

  function placeOf(file: string, line: number | null, heading: string | null): Place {
    const open = (): Promise<unknown> => windows.ask("main", "openFile", file, line, heading);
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

  return { follow, find, findAddress };
}

function lineIn(text: string): number | null {
  return Number(LINE.exec(text)?.[1]) || null;
}

/** The path in a link's address, which is percent-encoded and may be a `file:` address. */
export function pathIn(address: string): string {
  const path = address
    .replace(LINE, "")
    .replace(/[#?].*/, "")
    .replace(/^file:\/\/(\/(?=[a-z]:))?/i, "");
  return decoded(path);
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export async function locateFile(
  files: ProjectFiles,
  folder: string,
  path: string,
): Promise<string | undefined> {
  const from = folder && !path.startsWith("/") ? `${folder}/${path}` : path;
  const found = await call("file.locate", { project: files.id, path: from }).catch(() => null);
  return found?.kind === "file" ? found.path : undefined;
}

/** Opens a link in the browser, showing its address first unless its words already do. */
async function follow(address: string, words: string): Promise<void> {
  const shown = address === words || address === `${words}/`;
  if (shown || (await ask({ title: t("link-title"), detail: address, yes: t("link-open") }))) {
    await call("link.open_in_browser", { address });
  }
}
