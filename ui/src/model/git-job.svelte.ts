// The state of the commit and worktree dialogs: which one is open, and how its git job is going.

import {
  call,
  type GitHook,
  type GitJob as HookedJob,
  type Project,
  type ThreadId,
  type Worktree,
} from "../ipc";
import { errorCode, errorMessage } from "../kit/i18n";
import { workspace } from "./workspace.svelte";

export type GitTask =
  | { type: "commit"; project: Project }
  // `thread` is a blank chat that moves into the new worktree.
  | { type: "add"; project: Project; thread: ThreadId | null }
  | { type: "merge" | "publish" | "remove"; worktree: Worktree };

/** A job that runs hooks, and the project of its command. */
interface HookScope {
  project: number;
  job: HookedJob;
}

/** The most output that is kept, in characters. Longer output loses its start. */
const MAX_OUTPUT_LENGTH = 100_000;

class GitJob {
  task: GitTask | null = $state.raw(null);
  running = $state(false);
  output = $state("");
  errorText = $state("");
  /** The code of the error that `errorText` words. */
  errorCode: unknown = $state();
  /** A counter that rises whenever a job has ended. */
  version = $state(0);
  /** The hooks that the running job waits for the user to trust. */
  hookRequest: { hooks: GitHook[]; answer: (yes: boolean) => void } | null = $state.raw(null);
  #jobId = 0;

  /** Opens the dialog for `task`, or closes it for null. A running job keeps its dialog. */
  open(task: GitTask | null): void {
    if (this.running) return;
    this.task = task;
    this.#clearResult();
  }

  /** Runs a job, unless one is running. Returns whether it succeeded. */
  async run(work: (job: number) => Promise<unknown>, hooks?: HookScope): Promise<boolean> {
    if (this.running) return false;
    // The id is random, so that late output of an earlier job isn't taken for this one's.
    this.#jobId = Math.floor(Math.random() * 2 ** 31);
    this.running = true;
    this.#clearResult();
    try {
      return await this.#runTrusted(work, hooks);
    } catch (error) {
      this.errorText = errorMessage(error);
      this.errorCode = errorCode(error);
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

  handleOutput(job: number, text: string): void {
    if (job === this.#jobId) this.output = (this.output + text).slice(-MAX_OUTPUT_LENGTH);
  }

  /** Runs `work`. If its hooks are untrusted, asks and retries. Returns false on a refusal. */
  async #runTrusted(work: (job: number) => Promise<unknown>, scope?: HookScope): Promise<boolean> {
    try {
      await work(this.#jobId);
      return true;
    } catch (error) {
      if (!scope || errorCode(error) !== "hooks-untrusted") throw error;
      const hooks = await call("git.list_untrusted_hooks", scope);
      if (hooks.length === 0) throw error;
      const accepted = await new Promise((answer) => {
        this.hookRequest = { hooks, answer };
      });
      this.hookRequest = null;
      if (!accepted) return false;
      await call("git.trust_hooks", { project: scope.project, hooks: hooks.map(({ id }) => id) });
      return this.#runTrusted(work, scope);
    }
  }

  #clearResult(): void {
    this.output = "";
    this.errorText = "";
    this.errorCode = undefined;
  }
}

export const gitJob = new GitJob();
