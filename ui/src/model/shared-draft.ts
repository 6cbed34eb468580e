// Decides which of the host's changes to a draft this window applies, since other clients type too.

import type { ClientId } from "../ipc";

let ownClient: ClientId | undefined;

/** Records the id that the host gave this window in the handshake. */
export function setOwnClient(client: ClientId): void {
  ownClient = client;
}

/**
 * Filters the changes to one draft. The host echoes this window's own writes, which are normally
 * older than what is on screen. An echo counts only if another client's write has replaced it on
 * screen although the host took that write first. All clients therefore end with the host's text.
 */
export class EchoFilter {
  #showsOtherClientsText = false;
  #wasEditedHere = false;

  /** Whether the latest edit is this window's, which the host may not have yet. */
  get isLastEditor(): boolean {
    return this.#wasEditedHere && !this.#showsOtherClientsText;
  }

  /** Records that the user has edited the draft in this window. */
  noteLocalEdit(): void {
    this.#wasEditedHere = true;
    this.#showsOtherClientsText = false;
  }

  /** Returns whether to apply a change that `client` made. Call this once for each change, in order. */
  accept(client: ClientId): boolean {
    if (client !== ownClient) this.#showsOtherClientsText = true;
    return this.#showsOtherClientsText;
  }
}
