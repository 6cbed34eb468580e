// Runs async tasks one at a time. Commands can overtake each other, so those whose order matters
// go through a queue.

type Task = () => Promise<unknown>;

interface ReplaceableTask {
  task: Task;
  done: Promise<unknown>;
}

export class SerialQueue {
  /** Resolves when the last task has ended, whether or not it failed. */
  #tail: Promise<unknown> = Promise.resolve();
  /** The last task in the queue, if it came through `replace` and has not started. */
  #replaceable: ReplaceableTask | null = null;

  /** Runs `task` after all earlier tasks. If it fails, the later ones still run. */
  run<T>(task: () => Promise<T>): Promise<T> {
    this.#replaceable = null;
    const done = this.#tail.then(task);
    this.#tail = done.catch(() => {});
    // The `catch` marks `done` as handled. With a new promise, an ignored error is still reported.
    return done.then((value) => value);
  }

  /** Queues `task`, in place of the last task if `replace` queued that and it has not started. */
  replace(task: Task): Promise<unknown> {
    if (this.#replaceable) {
      this.#replaceable.task = task;
      return this.#replaceable.done;
    }
    const slot: ReplaceableTask = {
      task,
      done: this.run(() => {
        if (this.#replaceable === slot) this.#replaceable = null;
        return slot.task();
      }),
    };
    this.#replaceable = slot;
    return slot.done;
  }

  /** Resolves once every task that is in the queue at this moment has ended. */
  idle(): Promise<unknown> {
    return this.#tail;
  }
}
