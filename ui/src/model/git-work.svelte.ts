// Commits and worktrees: which of their dialogs is open, and what git prints meanwhile.

import { call, type Project, type ThreadId, type Worktree } from "../ipc";
import { codeOf, describe } from "../kit/words";
import { workspace } from "./workspace.svelte";

export type GitTask =
  | { type: "commit"; project: Project }
  | { type: "add"; project: Project; /** A blank chat that moves there. */ thread: ThreadId | null }
  | { type: "merge" | "publish" | "remove"; worktree: Worktree };

/** Of longer output only the end is kept. */
const MOST_CHARACTERS = 100_000;

class GitWork {
  task: GitTask | null = $state.raw(null);
  running = $state(false);
  output = $state("");
  problem = $state("");
  /** The code of that problem. */
  code: unknown = $state();
  /** Rises when a piece of work has ended. */
  version = $state(0);
  #job = 0;

  open(task: GitTask | null): void {
    if (!this.running)
      [this.task, this.output, this.problem, this.code] = [task, "", "", undefined];
  }

  /** Whether it succeeded. */
  async run(work: (job: number) => Promise<unknown>): Promise<boolean> {
    if (this.running) return false;
    // The other window hears the output too.
    this.#job = Math.floor(Math.random() * 2 ** 31);
    [this.running, this.output, this.problem, this.code] = [true, "", "", undefined];
    try {
      await work(this.#job);
      return true;
    } catch (failure) {
      [this.problem, this.code] = [describe(failure), codeOf(failure)];
      return false;
    } finally {
      this.running = false;
      this.version++;
      await workspace.refresh();
      void workspace.refreshFiles();
    }
  }

  async cancel(): Promise<void> {
    await call("git.cancel", {});
  }

  hear(job: number, text: string): void {
    if (job === this.#job) this.output = (this.output + text).slice(-MOST_CHARACTERS);
  }
}

export const gitWork = new GitWork();
