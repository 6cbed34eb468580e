// Which of a chat's chips lead to nothing.

import { call, type ProjectId } from "../../ipc";
import { Latest } from "../../model/latest";

/** Only the folders on screen are watched, and a chip's file can be in any. */
const CHECK_EVERY_MS = 1000;

export class MissingPaths {
  current: string[] = $state.raw([]);
  readonly #latest = new Latest();

  /** Keeps `current` up to date for `paths`, until the result is called. */
  watch(project: ProjectId, paths: string[]): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stopped = false;
    const check = async (): Promise<void> => {
      if (!document.hidden) {
        // A project that has gone says so itself.
        const missing = call("file.list_missing", { project, paths }).catch(() => this.current);
        await this.#latest.take(missing, (found) => (this.current = found));
      }
      if (!stopped) timer = setTimeout(check, CHECK_EVERY_MS);
    };
    void check();
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }
}
