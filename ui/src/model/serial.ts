// Commands can overtake each other. Where their order matters they go through here, one at a time.

type Step = () => Promise<unknown>;

export class Serial {
  #last: Promise<unknown> = Promise.resolve();
  #waiting: { step: Step; done: Promise<unknown> } | null = null;

  run<T>(step: () => Promise<T>): Promise<T> {
    this.#waiting = null;
    const done = this.#last.then(step);
    // The caller hears of a failure, through a promise of its own; the queue goes on.
    this.#last = done.catch(() => {});
    return done.then((value) => value);
  }

  /** Takes the place of the step before, if that also came by `replace` and hasn't begun. */
  replace(step: Step): Promise<unknown> {
    if (this.#waiting) return Object.assign(this.#waiting, { step }).done;
    const waiting: { step: Step; done: Promise<unknown> } = {
      step,
      done: this.run(() => {
        if (this.#waiting === waiting) this.#waiting = null;
        return waiting.step();
      }),
    };
    return (this.#waiting = waiting).done;
  }

  /** Resolves once every step so far has ended. */
  idle(): Promise<unknown> {
    return this.#last;
  }
}
