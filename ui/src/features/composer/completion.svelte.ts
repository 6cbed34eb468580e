// What the word at the caret can become: after `@` a chip, after a leading `/` the agent's command.

import { call, type Located, type SlashCommand } from "../../ipc";
import type { Bindings } from "../../kit/keys";
import type { Chat } from "../../model/chat.svelte";
import type { ProjectFiles } from "../../model/files/project";
import { Search } from "../../model/files/search.svelte";

type Option = { entry: Located; line?: number | null } | { command: SlashCommand };

interface Word {
  sign: "@" | "/";
  /** Where the sign is. */
  start: number;
  query: string;
}

const MOST_OPTIONS = 50;
const LONGEST_WORD = 300;

export class Completion {
  word: Word | null = $state.raw(null);
  index = $state(0);
  readonly options: Option[] = $derived.by(() => this.#find().slice(0, MOST_OPTIONS));
  readonly open: boolean = $derived(this.options.length > 0);

  readonly #chat: Chat;
  readonly #files: ProjectFiles;
  readonly #field: () => HTMLTextAreaElement;
  readonly #search: Search;
  /** The start of the word for which the user pressed Escape. */
  #dismissed = -1;

  constructor(chat: Chat, files: ProjectFiles, field: () => HTMLTextAreaElement) {
    [this.#chat, this.#files, this.#field] = [chat, files, field];
    this.#search = new Search(files.id);
  }

  /** Call when the user has typed. */
  follow(): void {
    const found = this.#wordAtCaret();
    if (found?.start !== this.#dismissed) this.#dismissed = -1;
    const word = this.#dismissed < 0 ? found : null;
    // Only a running agent says which commands it has.
    if (word?.sign === "/" && !this.word) void call("chat.start_agent", { thread: this.#chat.id });
    [this.word, this.index] = [word, 0];
    this.#search.set({ query: word?.sign === "@" ? word.query : "" });
  }

  /** Call when the caret may have moved. */
  closeIfLeft(): void {
    if (this.word && this.#wordAtCaret()?.query !== this.word.query) this.close();
  }

  close(): void {
    this.word = null;
  }

  /** Enter comes to `send` when there is nothing to complete. */
  keys(send: () => unknown): Bindings {
    if (!this.word) return {};
    const step = (by: number) => (): void => {
      this.index = (this.index + by + this.options.length) % this.options.length;
    };
    const accept = async (otherwise?: () => unknown): Promise<unknown> => {
      await this.#search.settled();
      const option = this.options[this.index];
      const typedOut = option && "command" in option && option.command.name === this.word?.query;
      if (option && !(typedOut && otherwise)) return this.choose(option);
      this.close();
      return otherwise?.();
    };
    const dismiss = (): void => {
      this.#dismissed = this.word?.start ?? -1;
      this.close();
    };
    const whileOpen = { ArrowDown: step(1), ArrowUp: step(-1), Tab: () => accept() };
    return { Enter: () => accept(send), Escape: dismiss, ...(this.open ? whileOpen : {}) };
  }

  async choose(option: Option): Promise<void> {
    if (!this.word) return;
    const [{ start, query }, field] = [this.word, this.#field()];
    // Inside a sentence the path keeps its place. At the start, the chip says it all, but for a line.
    const line = "entry" in option && option.line ? `:${option.line}` : "";
    const mention = "entry" in option && (start > 0 || line) ? `${option.entry.path}${line} ` : "";
    const text = "command" in option ? `/${option.command.name} ` : mention;
    field.focus();
    field.setSelectionRange(start, start + 1 + query.length);
    // Unlike setting the value, this can be undone.
    document.execCommand(text ? "insertText" : "delete", false, text);
    this.close();
    if ("entry" in option) await this.#chat.change(() => this.#files.attach(option.entry));
  }

  #wordAtCaret(): Word | null {
    const { value, selectionStart, selectionEnd: end } = this.#field();
    if (selectionStart !== end) return null;
    const before = value.slice(Math.max(0, end - LONGEST_WORD), end);
    const command = end <= LONGEST_WORD ? /^\/([^\s/]*)$/.exec(before)?.[1] : undefined;
    if (command !== undefined) return { sign: "/", start: 0, query: command };
    // Not inside an address. Chinese and Japanese have no spaces to go by.
    const query = /(?<![\w.+/-])@(\S*)$/.exec(before)?.[1];
    return query === undefined ? null : { sign: "@", start: end - query.length - 1, query };
  }

  #find(): Option[] {
    if (!this.word) return [];
    const query = this.word.query.toLowerCase();
    if (this.word.sign === "/") {
      const rank = ({ name }: SlashCommand): number =>
        name === query ? 0 : name.toLowerCase().indexOf(query) + 1 || Infinity;
      const commands = this.#chat.commands.filter((it) => rank(it) < Infinity);
      return commands.sort((a, b) => rank(a) - rank(b)).map((command) => ({ command }));
    }
    if (query) return this.#search.paths.map((entry) => ({ entry, line: entry.line }));
    const top = this.#files.folders.listings.get("");
    if (typeof top !== "object") return [];
    const first = (paths: string[], kind: Located["kind"]): Option[] =>
      paths.slice(0, MOST_OPTIONS).map((path) => ({ entry: { path, kind } }));
    const openFiles = this.#files.viewer.tabs.map((tab) => tab.path);
    const others = top.files.filter((path) => !openFiles.includes(path));
    return [...first(openFiles, "file"), ...first(top.folders, "folder"), ...first(others, "file")];
  }
}
