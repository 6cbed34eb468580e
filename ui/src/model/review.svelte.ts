// What the user is reviewing, and undoing.

import {
  call,
  type ProjectId,
  type RecordId,
  type RecordSummary,
  type Scope,
  type ThreadId,
} from "../ipc";
import { notify } from "../kit/toasts.svelte";
import { t } from "../kit/words";
import { workspace } from "./workspace.svelte";

export type Breadth = "turn" | "thread" | "uncommitted";

export interface Undoing {
  /** `resend` is for an edited message, which can also go without an undo. */
  why: "undo" | "redo" | "unrevert" | "resend";
  project: ProjectId;
  thread: ThreadId | null;
  records: RecordId[];
}

class Review {
  breadth: Breadth = $state("turn");
  /** A turn that the user has chosen. Otherwise the thread's latest with changes is shown. */
  chosen: RecordId | null = $state(null);
  /** Rises whenever a turn has ended or something was undone. */
  version = $state(0);
  /** Its dialog is open. It answers false if the user cancels. */
  undoing: (Undoing & { answer: (done: boolean) => void }) | null = $state.raw(null);
  /** The chat in front. A sub-agent's changes are its parent's. */
  readonly thread: ThreadId | null = $derived(
    workspace.front && workspace.front.place !== "shell"
      ? (workspace.front.parent ?? workspace.front.id)
      : null,
  );
  #records: { key: string; answer: Promise<RecordSummary[]> } | undefined;

  recordsOf(thread: ThreadId | null): Promise<RecordSummary[]> {
    const key = `${thread} ${this.version}`;
    if (this.#records?.key !== key)
      this.#records = {
        key,
        answer: thread ? call("change.list_records", { thread }) : Promise.resolve([]),
      };
    return this.#records.answer;
  }

  /** The latest of the thread's turns that has changes left to undo. */
  async undoLatest(thread: ThreadId): Promise<void> {
    const project = workspace.current.project?.id;
    const turn = (await this.recordsOf(thread)).findLast(
      (it) => it.kind === "turn" && it.standing > 0,
    );
    if (turn && project) await this.undo({ why: "undo", project, thread, records: [turn.id] });
    else notify(t("changes-empty-title"));
  }

  undo(undoing: Undoing): Promise<boolean> {
    this.undoing?.answer(false);
    return new Promise((resolve) => {
      const answer = (done: boolean): void => {
        this.undoing = null;
        resolve(done);
      };
      this.undoing = { ...undoing, answer };
    });
  }
}

export const review = new Review();

/** The undos and reverts that would bring a turn's changes back. */
export function reversalsOf(turn: RecordId, records: RecordSummary[]): RecordId[] {
  return records.filter((it) => it.standing > 0 && it.reverses.includes(turn)).map((it) => it.id);
}

/** For the eye, and so in English. */
export function scopeInWords({ type }: Pick<Scope, "type">): string {
  if (type === "uncommitted") return "uncommitted changes";
  return type === "thread" ? "changes of this whole chat" : "changes of one turn";
}
