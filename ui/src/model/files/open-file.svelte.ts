// One file in the viewer: its content on disk, and the user's edits. Neither replaces the other
// unless the user says so.

import { call, type DiskFile, type Edits, type ProjectId } from "../../ipc";
import { displayName } from "../../kit/control-characters";
import { errorCode, errorMessage, t } from "../../kit/i18n";
import { baseName } from "../../kit/paths";
import { SerialQueue } from "../serial-queue";

/** A string, or the editor's own text, which is costly to convert to one. */
interface TextContent {
  length: number;
  toString: () => string;
}

/** Something for the editor or the rendered page to do once it is on screen. */
export interface ViewRequest {
  line?: number | null;
  /** What follows the `#` of a link to a Markdown file. */
  heading?: string | null;
  focus?: boolean;
  find?: boolean;
}

export interface Passage {
  /**
   * Returns the selected text. It is computed on demand, since a selection can be long and changes
   * often.
   */
  text: () => string;
  /** The first and the last selected line, when the source is showing. */
  lines?: [number, number];
}

/** Markdown with more characters than this is shown only as source. */
const MAX_RENDERED_LENGTH = 500_000;

export function isSvg(path: string): boolean {
  return /\.svg$/i.test(path);
}

/** Whether the host has marked these edits as unable to follow an undo of their file. */
function isStaleAfterUndo(base: string): boolean {
  return base.startsWith("{") && (JSON.parse(base) as { undone?: boolean }).undone === true;
}

/** While the user types, the edits are stored this often. */
const STORE_INTERVAL_MS = 200;

export class OpenFile {
  readonly path: string;
  /** The file as it was last read, or null before the first read. */
  disk: DiskFile | null = $state.raw(null);
  /** Why the file can't be read, or "". */
  errorText = $state("");
  everEdited = $state(false);
  /** Counts the times that `text` was replaced by anything but typing. */
  revision = $state(0);
  /** Whether a Markdown or SVG file is shown as source and not rendered. */
  showSource = $state(false);
  /** The selected text, which stays when the focus moves elsewhere. */
  passage: Passage | null = $state.raw(null);
  /** What the editor, or the rendered page, has yet to do. */
  viewRequest: ViewRequest | null = $state.raw(null);
  /** The editor's selection, history and scroll position, kept while another tab is active. */
  editorSnapshot: unknown;

  #edits: TextContent | null = $state.raw(null);
  /** The version of the file that the edits began from. */
  #baseVersion = $state("");
  readonly edited: boolean = $derived(this.#edits !== null);
  readonly conflicted: boolean = $derived(this.edited && this.#baseVersion !== this.disk?.version);
  /** The edited text, or else the text on disk. It is null for a file that isn't text. */
  readonly text: TextContent | null = $derived(this.#edits ?? this.#diskText());

  /** The edited text as the host last stored it. */
  #storedText: string | undefined;
  readonly #project: ProjectId;
  readonly #queue = new SerialQueue();
  #storeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(project: ProjectId, path: string) {
    this.#project = project;
    this.path = path;
    void this.#queue.run(async () => {
      const stored = await call("viewer.get_edits", { project, path });
      if (stored) this.#adopt(stored);
    });
  }

  /** Describes the conflict between the edits and the disk, or returns "" if there is none. */
  get conflictText(): string {
    if (!this.conflicted || !this.disk) return "";
    const name = displayName(baseName(this.path));
    if (isStaleAfterUndo(this.#baseVersion)) return t("undone-on-disk", { name });
    return this.disk.content.type === "missing"
      ? t("deleted-on-disk", { name })
      : t("changed-on-disk", { name });
  }

  /** Whether the file has a rendered form besides its source. */
  get renderable(): boolean {
    if (this.text === null) return false;
    const isMarkdown = /\.(md|markdown)$/i.test(this.path);
    return isSvg(this.path) || (isMarkdown && this.text.length <= MAX_RENDERED_LENGTH);
  }

  /** How the file is shown, or null if it can't be. */
  get mode(): "source" | "rendered" | "image" | "PDF" | null {
    if (this.text !== null) return this.renderable && !this.showSource ? "rendered" : "source";
    const content = this.disk?.content;
    if (content?.type !== "media") return null;
    return content.mime === "application/pdf" ? "PDF" : "image";
  }

  /** Reads the file again. Without edits, the shown text follows the disk. */
  async reload(): Promise<void> {
    await this.#queue.replace(() => this.#read());
  }

  async #read(): Promise<void> {
    try {
      const file = { project: this.#project, path: this.path };
      const knownVersion = this.disk?.version ?? null;
      const disk = (await call("file.read", { ...file, known: knownVersion })) ?? this.disk;
      if (this.edited && this.#baseVersion !== disk?.version) await this.#syncStoredEdits();
      this.disk = disk;
      this.errorText = "";
      if (this.edited) this.#dropEditsIfOnDisk();
      else if (knownVersion !== disk?.version) this.revision++;
    } catch (error) {
      this.errorText = errorMessage(error);
    }
  }

  /**
   * Takes the stored edits, which the host rebases after an undo or a change of the file's mode.
   */
  async #syncStoredEdits(): Promise<void> {
    // The error is ignored, because a full data folder must not prevent saving.
    if (this.#storedText === undefined) await this.#store().catch(() => {});
    const stored = await call("viewer.get_edits", { project: this.#project, path: this.path });
    if (!stored || !this.edited) return;
    if (stored.text === this.#storedText) this.#baseVersion = stored.base;
    // Text that was typed meanwhile is never replaced, and so stays in conflict with the disk.
    else if (this.#edits?.toString() === this.#storedText) this.#adopt(stored);
  }

  #adopt({ text, base }: Edits): void {
    this.#edits = text;
    this.#storedText = text;
    this.#baseVersion = base;
    this.revision++;
  }

  edit(text: TextContent): void {
    if (!this.edited) {
      this.#baseVersion = this.disk?.version ?? "";
      this.#storedText = undefined;
    }
    this.#edits = text;
    this.everEdited = true;
    this.#dropEditsIfOnDisk();
    this.#scheduleStore();
  }

  /**
   * Writes the edits to disk, and returns false if a conflict prevents that. `replaceVersion` is a
   * conflicting version on disk that the user has chosen to replace.
   */
  save(replaceVersion?: string): Promise<boolean> {
    return this.#queue.run(() => this.#write(replaceVersion));
  }

  async #write(replaceVersion?: string): Promise<boolean> {
    if (this.edited) await this.#read();
    const edits = this.#edits;
    if (edits === null) return true;
    if (this.conflictText && replaceVersion !== this.disk?.version) return false;
    const text = edits.toString();
    // The host stores the edits before it writes them.
    this.#storedText = text;
    try {
      this.disk = await call("file.save", {
        project: this.#project,
        path: this.path,
        edits: { text, base: this.#baseVersion },
        replacing: this.conflictText ? (replaceVersion ?? this.#baseVersion) : this.#baseVersion,
      });
    } catch (error) {
      if (errorCode(error) !== "file-changed") throw error;
      await this.#read();
      if (this.conflictText) return false;
      throw error;
    }
    this.#baseVersion = this.disk.version;
    this.#storedText = undefined;
    // The user may have typed on, or undone back to what was on disk before.
    if (this.#edits === edits) this.#edits = null;
    else if (this.edited) this.#scheduleStore();
    else this.revision++;
    return true;
  }

  discard(): void {
    this.#edits = null;
    this.revision++;
    void this.#storeNow();
  }

  /**
   * Passes a request to the view. A line or a search needs the source, and a heading the rendered
   * page.
   */
  request(viewRequest: ViewRequest): void {
    if (viewRequest.line || viewRequest.find) this.showSource = true;
    else if (typeof viewRequest.heading === "string") this.showSource = false;
    this.viewRequest = viewRequest;
  }

  /** Resolves once the host has every edit. */
  flush(): Promise<unknown> {
    return this.#storeTimer === undefined ? this.#queue.idle() : this.#storeNow();
  }

  #diskText(): string | null {
    return this.disk?.content.type === "text" ? this.disk.content.text : null;
  }

  #dropEditsIfOnDisk(): void {
    const onDisk = this.#diskText();
    if (this.#edits?.length !== onDisk?.length || this.#edits?.toString() !== onDisk) return;
    this.#edits = null;
    this.#scheduleStore();
  }

  #scheduleStore(): void {
    this.#storeTimer ??= setTimeout(() => this.#storeNow(), STORE_INTERVAL_MS);
  }

  #storeNow(): Promise<unknown> {
    clearTimeout(this.#storeTimer);
    this.#storeTimer = undefined;
    return this.#queue.run(() => this.#store());
  }

  async #store(): Promise<void> {
    const edits =
      this.#edits === null ? null : { text: this.#edits.toString(), base: this.#baseVersion };
    await call("viewer.set_edits", { project: this.#project, path: this.path, edits });
    this.#storedText = edits?.text;
  }
}
