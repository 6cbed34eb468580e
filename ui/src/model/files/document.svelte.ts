// One file in the viewer: what is on disk, and the user's edits. Neither ever replaces the other
// unasked.

import { call, type DiskFile, type Edits, type ProjectId } from "../../ipc";
import { ask } from "../../kit/question.svelte";
import { lastName, readable } from "../../kit/readable";
import { codeOf, describe, t } from "../../kit/words";
import { Serial } from "../serial";

/** A string, or the editor's own text, which is costly to turn into one. */
interface Text {
  length: number;
  toString: () => string;
}

export interface Wish {
  line?: number | null;
  /** What follows the `#` of a link to a Markdown file. */
  heading?: string | null;
  focus?: boolean;
  find?: boolean;
}

export interface Passage {
  /** A function, because a selection can be long and changes often. */
  text: () => string;
  /** The first and the last, when the source is showing. */
  lines?: [number, number];
}

/** Longer Markdown is shown only as source. */
const MOST_RENDERED = 500_000;

export function isSvg(path: string): boolean {
  return /\.svg$/i.test(path);
}

/** The core marks the base of edits that couldn't follow an undo of their file. */
function isLeftBehind(base: string): boolean {
  return base.startsWith("{") && (JSON.parse(base) as { undone?: boolean }).undone === true;
}

/** While the user types, the edits are stored this often. */
const KEEP_MS = 200;

export class Document {
  readonly path: string;
  /** The file as it was last seen. Null until it has been read. */
  disk: DiskFile | null = $state.raw(null);
  /** Why it can't be read. */
  problem = $state("");
  everEdited = $state(false);
  /** Counts the times that `text` was replaced by anything but typing. */
  revision = $state(0);
  /** For Markdown and SVG. */
  showSource = $state(false);
  /** What the user has selected. It stays when the focus moves on. */
  passage: Passage | null = $state.raw(null);
  /** What the editor, or the rendered page, has yet to do. */
  wish: Wish | null = $state.raw(null);
  /** The editor's selection, history and scroll position, while another tab is in front. */
  parked: unknown;

  #edits: Text | null = $state.raw(null);
  /** The version of the file that the edits began from. */
  #base = $state("");
  readonly edited: boolean = $derived(this.#edits !== null);
  readonly conflicted: boolean = $derived(this.edited && this.#base !== this.disk?.version);
  /** What there is to show as text, if anything. */
  readonly text: Text | null = $derived(this.#edits ?? this.#diskText());

  /** The edits' text as the core last had it. */
  #kept: string | undefined;
  readonly #project: ProjectId;
  readonly #steps = new Serial();
  #keeping: ReturnType<typeof setTimeout> | undefined;

  constructor(project: ProjectId, path: string) {
    [this.#project, this.path] = [project, path];
    void this.#steps.run(async () => {
      const kept = await call("viewer.get_edits", { project, path });
      if (kept) this.#adopt(kept);
    });
  }

  /** In words, what stands between the edits and the disk. It is empty if nothing does. */
  get conflict(): string {
    if (!this.conflicted || !this.disk) return "";
    const name = readable(lastName(this.path));
    if (isLeftBehind(this.#base)) return t("undone-on-disk", { name });
    return this.disk.content.type === "missing"
      ? t("deleted-on-disk", { name })
      : t("changed-on-disk", { name });
  }

  /** It has a rendered form beside its source. */
  get renderable(): boolean {
    if (this.text === null) return false;
    const isMarkdown = /\.(md|markdown)$/i.test(this.path);
    return isSvg(this.path) || (isMarkdown && this.text.length <= MOST_RENDERED);
  }

  /** How it is shown, if it can be. */
  get mode(): "source" | "rendered" | "image" | "PDF" | null {
    if (this.text !== null) return this.renderable && !this.showSource ? "rendered" : "source";
    const content = this.disk?.content;
    if (content?.type !== "media") return null;
    return content.mime === "application/pdf" ? "PDF" : "image";
  }

  /** Looks at the disk again. A file without edits follows it. */
  async check(): Promise<void> {
    await this.#steps.replace(() => this.#look());
  }

  async #look(): Promise<void> {
    try {
      const file = { project: this.#project, path: this.path };
      const known = this.disk?.version ?? null;
      const disk = (await call("file.read", { ...file, known })) ?? this.disk;
      if (this.edited && this.#base !== disk?.version) await this.#catchUpWithCore();
      this.disk = disk;
      this.problem = "";
      if (this.edited) this.#dropEditsIfOnDisk();
      else if (known !== disk?.version) this.revision++;
    } catch (failure) {
      this.problem = describe(failure);
    }
  }

  /** The core carries stored edits over an undo, and over a change of the file's mode. */
  async #catchUpWithCore(): Promise<void> {
    // A full data folder must not stand in the way of saving.
    if (this.#kept === undefined) await this.#store().catch(() => {});
    const kept = await call("viewer.get_edits", { project: this.#project, path: this.path });
    if (!kept || !this.edited) return;
    if (kept.text === this.#kept) this.#base = kept.base;
    // What was typed meanwhile is never replaced. It then stays in conflict with the disk.
    else if (this.#edits?.toString() === this.#kept) this.#adopt(kept);
  }

  #adopt({ text, base }: Edits): void {
    this.#edits = text;
    this.#kept = text;
    this.#base = base;
    this.revision++;
  }

  edit(text: Text): void {
    if (!this.edited) {
      this.#base = this.disk?.version ?? "";
      this.#kept = undefined;
    }
    [this.#edits, this.everEdited] = [text, true];
    this.#dropEditsIfOnDisk();
    this.#keepSoon();
  }

  /**
   * In a conflict it asks which side to keep, unless `over` is the version on disk that the user
   * has already chosen to replace.
   */
  async save(over?: string): Promise<void> {
    if (await this.#steps.run(() => this.#write(over))) return;
    const shown = this.disk?.version;
    const answer = await ask({
      title: t("close-edited-title", { name: readable(lastName(this.path)) }),
      text: this.conflict,
      yes: t("keep-mine"),
      other: t("take-theirs"),
      danger: true,
    });
    if (answer === "yes") await this.save(shown);
    else if (answer === "other") this.discard();
  }

  /** False if a conflict stands in the way. */
  async #write(over?: string): Promise<boolean> {
    if (this.edited) await this.#look();
    const edits = this.#edits;
    if (edits === null) return true;
    if (this.conflict && over !== this.disk?.version) return false;
    const text = edits.toString();
    // The core stores the edits before it writes them.
    this.#kept = text;
    try {
      this.disk = await call("file.save", {
        project: this.#project,
        path: this.path,
        edits: { text, base: this.#base },
        replacing: this.conflict ? (over ?? this.#base) : this.#base,
      });
    } catch (failure) {
      if (codeOf(failure) !== "file-changed") throw failure;
      await this.#look();
      if (this.conflict) return false;
      throw failure;
    }
    this.#base = this.disk.version;
    this.#kept = undefined;
    // The user may have typed on, or undone back to what was on disk before.
    if (this.#edits === edits) this.#edits = null;
    else if (this.edited) this.#keepSoon();
    else this.revision++;
    return true;
  }

  discard(): void {
    this.#edits = null;
    this.revision++;
    void this.#keep();
  }

  /** A line or a search needs the source, and a heading the rendered page. */
  ask(wish: Wish): void {
    if (wish.line || wish.find) this.showSource = true;
    else if (typeof wish.heading === "string") this.showSource = false;
    this.wish = wish;
  }

  /** Resolves once the core has every edit. */
  written(): Promise<unknown> {
    return this.#keeping === undefined ? this.#steps.idle() : this.#keep();
  }

  #diskText(): string | null {
    return this.disk?.content.type === "text" ? this.disk.content.text : null;
  }

  #dropEditsIfOnDisk(): void {
    const onDisk = this.#diskText();
    if (this.#edits?.length !== onDisk?.length || this.#edits?.toString() !== onDisk) return;
    this.#edits = null;
    this.#keepSoon();
  }

  #keepSoon(): void {
    this.#keeping ??= setTimeout(() => this.#keep(), KEEP_MS);
  }

  #keep(): Promise<unknown> {
    clearTimeout(this.#keeping);
    this.#keeping = undefined;
    return this.#steps.run(() => this.#store());
  }

  async #store(): Promise<void> {
    const edits = this.#edits === null ? null : { text: this.#edits.toString(), base: this.#base };
    await call("viewer.set_edits", { project: this.#project, path: this.path, edits });
    this.#kept = edits?.text;
  }
}
