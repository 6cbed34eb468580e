// A project's branch, and the git status of each of its paths.

import { call, type GitMark, type GitStatus, type ProjectId } from "../../ipc";
import { parentOf } from "../../kit/paths";
import { SerialQueue } from "../serial-queue";

/** A path's status. `inside` marks a folder that has changes somewhere below it. */
type PathMark = GitMark | "inside";

/** The pause between two runs of `git status` while files keep changing. */
const COOLDOWN_MS = 400;

function marksByPath(status: GitStatus | null): Record<string, PathMark> {
  const marks: Record<string, PathMark> = Object.create(null);
  for (const [path, mark] of status?.marks ?? []) {
    marks[path] = mark;
    if (mark === "ignored") continue;
    for (let ancestor = parentOf(path); ancestor && !marks[ancestor]; ancestor = parentOf(ancestor))
      marks[ancestor] = "inside";
  }
  return marks;
}

export class GitState {
  #status: GitStatus | null = $state.raw(null);
  readonly branch: string | null = $derived(this.#status?.branch ?? null);
  readonly isRepository: boolean = $derived(this.#status !== null);
  /** A counter that rises whenever the status has been read. */
  version = $state(0);
  readonly #marks = $derived(marksByPath(this.#status));
  readonly #project: ProjectId;
  readonly #queue = new SerialQueue();

  constructor(project: ProjectId) {
    this.#project = project;
  }

  refresh(): void {
    void this.#queue.replace(async () => {
      this.#status = await call("git.status", { project: this.#project });
      this.version++;
      await new Promise((resolve) => setTimeout(resolve, COOLDOWN_MS));
    });
  }

  /** Returns a path's own mark, or the mark of an ignored or untracked folder that contains it. */
  markOf(path: string): PathMark | undefined {
    if (path === ".git" || path.startsWith(".git/")) return "ignored";
    for (let ancestor = path; ; ancestor = parentOf(ancestor)) {
      const mark = this.#marks[ancestor];
      if (mark)
        return ancestor === path || mark === "ignored" || mark === "untracked" ? mark : undefined;
      if (ancestor === "") return undefined;
    }
  }
}
