// Finds the chips whose files no longer exist.

import { call, type ProjectId } from "../../ipc";
import { LatestRequest } from "../../model/latest-request";

/**
 * The paths are polled, because only visible folders are watched and a chip's file can be in any.
 */
const CHECK_EVERY_MS = 1000;

export class MissingPaths {
  current: string[] = $state.raw([]);
  readonly #latest = new LatestRequest();

  /** Keeps `current` up to date for `paths`, until the returned function is called. */
  watch(project: ProjectId, paths: string[]): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stopped = false;
    const check = async (): Promise<void> => {
      if (!document.hidden) {
        // An error is ignored: a project whose folder is gone reports that itself.
        const missing = call("file.list_missing", { project, paths }).catch(() => this.current);
        await this.#latest.track(missing, (found) => (this.current = found));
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
