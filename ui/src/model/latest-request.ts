// Drops stale replies, since the replies to two commands can arrive in either order.

export class LatestRequest {
  #count = 0;

  /** Passes the reply to `onReply`, or rethrows its error, unless a newer request has been tracked. */
  async track<T>(reply: Promise<T>, onReply: (value: T) => void): Promise<void> {
    this.#count++;
    const number = this.#count;
    try {
      const value = await reply;
      if (number === this.#count) onReply(value);
    } catch (error) {
      if (number === this.#count) throw error;
    }
  }
}
