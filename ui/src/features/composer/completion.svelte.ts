// Completes the word at the caret: after `@` to a chip, and after a leading `/` to an agent's
// command.

import { call, type Located, type SlashCommand } from "../../ipc";
import type { Bindings } from "../../kit/keys";
import type { Chat } from "../../model/chat.svelte";
import type { ProjectFiles } from "../../model/files/project-files";
import { FileSearch } from "../../model/files/search.svelte";

type CompletionOption = { entry: Located; line?: number | null } | { command: SlashCommand };

interface TriggerWord {
  trigger: "@" | "/";
  /** The index of the trigger character in the text. */
  start: number;
  query: string;
}

const MAX_OPTIONS = 50;
const MAX_WORD_LENGTH = 300;

export class Completion {
  word: TriggerWord | null = $state.raw(null);
  index = $state(0);
  readonly options: CompletionOption[] = $derived.by(() => this.#find().slice(0, MAX_OPTIONS));
  readonly open: boolean = $derived(this.options.length > 0);

  readonly #chat: Chat;
  readonly #files: ProjectFiles;
  readonly #field: () => HTMLTextAreaElement;
  readonly #search: FileSearch;
  /** The start of the word for which the user pressed Escape. */
  #dismissedAt = -1;

  constructor(chat: Chat, files: ProjectFiles, field: () => HTMLTextAreaElement) {
    this.#chat = chat;
    this.#files = files;
    this.#field = field;
    this.#search = new FileSearch(files.id);
  }

  /** Updates the completions. Call this when the user has typed. */
  update(): void {
    const found = this.#wordAtCaret();
    if (found?.start !== this.#dismissedAt) this.#dismissedAt = -1;
    const word = this.#dismissedAt < 0 ? found : null;
    // Only a running agent says which commands it has.
    if (word?.trigger === "/" && !this.word)
      void call("chat.start_agent", { thread: this.#chat.id });
    this.word = word;
    this.index = 0;
    this.#search.set({ query: word?.trigger === "@" ? word.query : "" });
  }

  /** Closes the list if the caret has left the word. Call this when the caret may have moved. */
  closeIfLeft(): void {
    if (this.word && this.#wordAtCaret()?.query !== this.word.query) this.close();
  }

  close(): void {
    this.word = null;
  }

  /** Returns the list's key bindings. Enter calls `send` when there is nothing to complete. */
  keys(send: () => unknown): Bindings {
    if (!this.word) return {};
    const step = (by: number) => (): void => {
      this.index = (this.index + by + this.options.length) % this.options.length;
    };
    const accept = async (fallback?: () => unknown): Promise<unknown> => {
      await this.#search.settled();
      const option = this.options[this.index];
      const typedOut = option && "command" in option && option.command.name === this.word?.query;
      if (option && !(typedOut && fallback)) return this.choose(option);
      this.close();
      return fallback?.();
    };
    const dismiss = (): void => {
      this.#dismissedAt = this.word?.start ?? -1;
      this.close();
    };
    const whileOpen = { ArrowDown: step(1), ArrowUp: step(-1), Tab: () => accept() };
    return { Enter: () => accept(send), Escape: dismiss, ...(this.open ? whileOpen : {}) };
  }

  async choose(option: CompletionOption): Promise<void> {
    if (!this.word) return;
    const { start, query } = this.word;
    const field = this.#field();
    // Inside a sentence the path stays in the text. At the start the chip replaces it, unless it
    // has a line.
    const line = "entry" in option && option.line ? `:${option.line}` : "";
    const mention = "entry" in option && (start > 0 || line) ? `${option.entry.path}${line} ` : "";
    const text = "command" in option ? `/${option.command.name} ` : mention;
    field.focus();
    field.setSelectionRange(start, start + 1 + query.length);
    // Unlike setting the value, `execCommand` can be undone.
    document.execCommand(text ? "insertText" : "delete", false, text);
    this.close();
    if ("entry" in option)
      await this.#chat.runInOrder(() => this.#files.addToContext(option.entry));
  }

  #wordAtCaret(): TriggerWord | null {
    const { value, selectionStart, selectionEnd: end } = this.#field();
    if (selectionStart !== end) return null;
    const before = value.slice(Math.max(0, end - MAX_WORD_LENGTH), end);
    const command = end <= MAX_WORD_LENGTH ? /^\/([^\s/]*)$/.exec(before)?.[1] : undefined;
    if (command !== undefined) return { trigger: "/", start: 0, query: command };
    // An `@` inside an address is skipped. No space is required, since Chinese and Japanese have
    // none.
    const query = /(?<![\w.+/-])@(\S*)$/.exec(before)?.[1];
    return query === undefined ? null : { trigger: "@", start: end - query.length - 1, query };
  }

  #find(): CompletionOption[] {
    if (!this.word) return [];
    const query = this.word.query.toLowerCase();
    if (this.word.trigger === "/") {
      const rank = ({ name }: SlashCommand): number =>
        name === query ? 0 : name.toLowerCase().indexOf(query) + 1 || Infinity;
      const commands = this.#chat.commands.filter((command) => rank(command) < Infinity);
      return commands.sort((a, b) => rank(a) - rank(b)).map((command) => ({ command }));
    }
    if (query) return this.#search.paths.map((entry) => ({ entry, line: entry.line }));
    const rootListing = this.#files.folders.listings.get("");
    if (typeof rootListing !== "object") return [];
    const optionsOf = (paths: string[], kind: Located["kind"]): CompletionOption[] =>
      paths.slice(0, MAX_OPTIONS).map((path) => ({ entry: { path, kind } }));
    const openFiles = this.#files.viewer.tabs.map((tab) => tab.path);
    const others = rootListing.files.filter((path) => !openFiles.includes(path));
    return [
      ...optionsOf(openFiles, "file"),
      ...optionsOf(rootListing.folders, "folder"),
      ...optionsOf(others, "file"),
    ];
  }
}
