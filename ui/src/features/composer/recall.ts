// Up and Down step through the chat's earlier messages. It begins only in an empty composer, and
// ends with the first edit, so it never replaces what the user typed.

import { call } from "../../ipc";
import type { Bindings } from "../../kit/keys";
import type { Chat } from "../../model/chat.svelte";

export class Recall {
  readonly #chat: Chat;
  /** The latest first. */
  #messages: string[] = [];
  #index = -1;

  constructor(chat: Chat) {
    this.#chat = chat;
  }

  /** Inside a message of several lines, the keys still move the caret. */
  keys({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): Bindings {
    if (value === "") return { ArrowUp: () => this.#begin() };
    if (value !== this.#messages[this.#index]) return {};
    const [onFirstLine, onLastLine] = [
      !value.slice(0, selectionStart).includes("\n"),
      !value.includes("\n", selectionEnd),
    ];
    return {
      ArrowUp: onFirstLine ? () => this.#show(this.#index + 1) : undefined,
      ArrowDown: onLastLine ? () => this.#show(this.#index - 1) : undefined,
    };
  }

  async #begin(): Promise<void> {
    const messages = await this.#chat.change((thread) => call("chat.list_sent", { thread }));
    if (this.#chat.draft !== "") return;
    this.#messages = messages.filter((text, index) => text !== messages[index - 1]);
    this.#show(0);
  }

  #show(index: number): void {
    if (index >= this.#messages.length) return;
    this.#index = index;
    this.#chat.type(this.#messages[index] ?? "");
  }
}
