/** Lets through only the answer to the newest question, since answers can overtake each other. */
export class Latest {
  #asked = 0;

  async take<T>(answer: Promise<T>, use: (value: T) => void): Promise<void> {
    const question = ++this.#asked;
    try {
      const value = await answer;
      if (question === this.#asked) use(value);
    } catch (failure) {
      if (question === this.#asked) throw failure;
    }
  }
}
