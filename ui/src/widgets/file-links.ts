// Resolves the links and paths in Markdown to files of a project, and opens web links.

import { File, MessageSquarePlus, SquarePen } from "@lucide/svelte";
import { call } from "../ipc";
import { displayName } from "../kit/control-characters";
import { t } from "../kit/i18n";
import type { Links, LinkTarget } from "../kit/markdown/links";
import { openMenu } from "../kit/menu.svelte";
import { parentOf } from "../kit/paths";
import { ask } from "../kit/prompt.svelte";
import type { ProjectFiles } from "../model/files/project-files";
import { windows } from "../model/windows.svelte";

/** Matches a line suffix, as in `a.ts:12`, `a.ts:12:5`, `a.ts:12-14` and `a.ts#L12`. */
const LINE_SUFFIX = /(?::|#L)(\d{1,9})(?:[:-]L?\d+)?$/;

/**
 * Returns the links of the Markdown file at `source`. Without one, paths start at the project's
 * root.
 */
export function createLinks(files: ProjectFiles, source = ""): Links {
  async function find(text: string): Promise<LinkTarget | null> {
    const file = await locateFile(files, parentOf(source), text.replace(LINE_SUFFIX, ""));
    return file === undefined ? null : targetOf(file, lineOf(text), null);
  }

  async function findAddress(address: string): Promise<LinkTarget | null> {
    const inSource = source !== "" && address.startsWith("#");
    const file = inSource
      ? source
      : await locateFile(files, parentOf(source), pathOfAddress(address));
    if (file === undefined) return null;
    const line = lineOf(address);
    const fragment = line === null ? /#(.*)/.exec(address)?.[1] : undefined;
    return targetOf(file, line, fragment === undefined ? null : percentDecode(fragment));
  }

  function targetOf(file: string, line: number | null, heading: string | null): LinkTarget {
    const open = (): Promise<unknown> => windows.request("main", "openFile", file, line, heading);
    const items = [
      { label: t("open"), icon: File, run: open },
      { label: t("open-in-editor"), icon: SquarePen, run: () => files.openInEditor(file, line) },
      {
        label: t("add-to-context"),
        icon: MessageSquarePlus,
        run: () => files.addToContext({ path: file, kind: "file" }),
      },
    ];
    return { open, showMenu: (event) => openMenu(event, displayName(file), items) };
  }

  return { follow: followWebLink, find, findAddress };
}

function lineOf(text: string): number | null {
  return Number(LINE_SUFFIX.exec(text)?.[1]) || null;
}

/** Extracts the path from a link's address, which is percent-encoded and may be a `file:` URL. */
export function pathOfAddress(address: string): string {
  const path = address
    .replace(LINE_SUFFIX, "")
    .replace(/[#?].*/, "")
    .replace(/^file:\/\/(\/(?=[a-z]:))?/i, "");
  return percentDecode(path);
}

function percentDecode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Resolves `path` from `folder` to a file in the project, or returns undefined. */
export async function locateFile(
  files: ProjectFiles,
  folder: string,
  path: string,
): Promise<string | undefined> {
  const fullPath = folder && !path.startsWith("/") ? `${folder}/${path}` : path;
  const found = await call("file.locate", { project: files.id, path: fullPath }).catch(() => null);
  return found?.kind === "file" ? found.path : undefined;
}

/**
 * Opens a link in the browser. The user confirms the address first, unless the link's text shows
 * it.
 */
export async function followWebLink(address: string, text: string): Promise<void> {
  const showsAddress = address === text || address === `${text}/`;
  if (
    showsAddress ||
    (await ask({ title: t("link-title"), detail: address, yes: t("link-open") }))
  ) {
    await call("link.open_in_browser", { address });
  }
}
