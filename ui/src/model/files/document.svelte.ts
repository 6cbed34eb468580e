// One file in the viewer: what is on disk, and the user's edits. Neither ever replaces the other
// unasked.

import { call, type DiskFile, type ProjectId } from "../../ipc";
import { codeOf, describe } from "../../kit/words";
import { Serial } from "../serial";

/** A string, or the editor's own text, which is costly to turn into one. */
interface Text {
  length: number;
  toString: () => string;
}

interface Wish {
  line?: number | null;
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
  /** What the editor has yet to do. */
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

  readonly #project: ProjectId;
  readonly #steps = new Serial();
  #keeping: ReturnType<typeof setTimeout> | undefined;

  constructor(project: ProjectId, path: string) {
    [this.#project, this.path] = [project, path];
    void this.#steps.run(async () => {
      const kept = await call("kept_edits", { project, path });
      if (kept) [this.#edits, this.#base] = [kept.text, kept.base];
    });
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
    await this.#steps.replace(async () => {
      try {
        const known = this.disk?.version ?? null;
        this.disk =
          (await call("read_file", { project: this.#project, path: this.path, known })) ??
          this.disk;
        this.problem = "";
        if (known === this.disk?.version) return;
        if (this.edited) this.#dropEditsIfOnDisk();
        else this.revision++;
      } catch (failure) {
        this.problem = describe(failure);
      }
    });
  }

  edit(text: Text): void {
    if (!this.edited) this.#base = this.disk?.version ?? "";
    [this.#edits, this.everEdited] = [text, true];
    this.#dropEditsIfOnDisk();
    this.#keepSoon();
  }

  /** In a conflict it does nothing, unless given the version on disk that the user was told about. */
  async save(over?: string): Promise<void> {
    try {
      await this.#steps.run(async () => {
        const edits = this.#edits;
        if (edits === null || (this.conflicted && over === undefined)) return;
        const saved = { text: edits.toString(), base: this.#base };
        this.disk = await call("save_file", {
          project: this.#project,
          path: this.path,
          edits: saved,
          replacing: over ?? this.#base,
        });
        this.#base = this.disk.version;
        // The user may have typed on, or undone back to what was on disk before.
        if (this.#edits === edits) this.#edits = null;
        else if (this.edited) this.#keepSoon();
        else this.revision++;
      });
    } catch (failure) {
      if (codeOf(failure) !== "file-changed") throw failure;
      await this.check();
    }
  }

  discard(): void {
    this.#edits = null;
    this.revision++;
    void this.#keep();
  }

  /** A line or a search needs the source. */
  ask(wish: Wish): void {
    this.showSource ||= Boolean(wish.line || wish.find);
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
    return this.#steps.run(() => {
      const edits =
        this.#edits === null ? null : { text: this.#edits.toString(), base: this.#base };
      return call("keep_edits", { project: this.#project, path: this.path, edits });
    });
  }
}
