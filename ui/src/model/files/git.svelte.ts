// What git says about a project's entries.

import { call, type GitMark, type GitStatus, type ProjectId } from "../../ipc";
import { parentOf } from "../../kit/readable";
import { Serial } from "../serial";

/** `inside` is for a folder with changes somewhere in it. */
type Mark = GitMark | "inside";

/** While files keep changing, git gets this much rest between runs. */
const REST_MS = 400;

function byPath(status: GitStatus | null): Record<string, Mark> {
  const marks: Record<string, Mark> = Object.create(null);
  for (const [path, mark] of status?.marks ?? []) {
    marks[path] = mark;
    if (mark === "ignored") continue;
    for (let above = parentOf(path); above && !marks[above]; above = parentOf(above))
      marks[above] = "inside";
  }
  return marks;
}

export class Git {
  #status: GitStatus | null = $state.raw(null);
  readonly branch: string | null = $derived(this.#status?.branch ?? null);
  readonly isRepository: boolean = $derived(this.#status !== null);
  /** Rises whenever git has been asked. */
  version = $state(0);
  readonly #marks = $derived(byPath(this.#status));
  readonly #project: ProjectId;
  readonly #runs = new Serial();

  constructor(project: ProjectId) {
    this.#project = project;
  }

  refresh(): void {
    void this.#runs.replace(async () => {
      this.#status = await call("git.status", { project: this.#project });
      this.version++;
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    });
  }

  markOf(path: string): Mark | undefined {
    if (path === ".git" || path.startsWith(".git/")) return "ignored";
    for (let at = path; ; at = parentOf(at)) {
      const mark = this.#marks[at];
      if (mark) return at === path || mark === "ignored" || mark === "untracked" ? mark : undefined;
      if (at === "") return undefined;
    }
  }
}
