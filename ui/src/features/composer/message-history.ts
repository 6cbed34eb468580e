// Lets Up and Down step through a chat's earlier messages. That begins only in an empty composer
// and ends with the first edit, so it never replaces what the user typed.

import { call } from "../../ipc";
import type { Bindings } from "../../kit/keys";
import type { Chat } from "../../model/chat.svelte";

export class MessageHistory {
  readonly #chat: Chat;
  /** The sent messages, latest first. */
  #messages: string[] = [];
  #index = -1;

  constructor(chat: Chat) {
    this.#chat = chat;
  }

  /** Returns the key bindings. Inside a message of several lines, the keys still move the caret. */
  keys({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): Bindings {
    if (value === "") return { ArrowUp: () => this.#begin() };
    if (value !== this.#messages[this.#index]) return {};
    const onFirstLine = !value.slice(0, selectionStart).includes("\n");
    const onLastLine = !value.includes("\n", selectionEnd);
    return {
      ArrowUp: onFirstLine ? () => this.#show(this.#index + 1) : undefined,
      ArrowDown: onLastLine ? () => this.#show(this.#index - 1) : undefined,
    };
  }

  async #begin(): Promise<void> {
    const messages = await this.#chat.runInOrder((thread) => call("chat.list_sent", { thread }));
    if (this.#chat.draft !== "") return;
    this.#messages = messages.filter((text, index) => text !== messages[index - 1]);
    this.#show(0);
  }

  #show(index: number): void {
    if (index >= this.#messages.length) return;
    this.#index = index;
    this.#chat.setDraft(this.#messages[index] ?? "");
  }
}
