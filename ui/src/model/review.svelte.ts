// Which changes the user is reviewing, and which undo waits for confirmation.

import {
  call,
  type ProjectId,
  type ChangeRecordId,
  type RecordSummary,
  type Scope,
  type ThreadId,
} from "../ipc";
import { workspace } from "./workspace.svelte";

/** Which changes the Changes pane lists. */
export type ScopeType = "turn" | "thread" | "uncommitted";

export interface UndoRequest {
  /**
   * Why the records are undone. `resend` is for an edited message, which can also go without an
   * undo.
   */
  reason: "undo" | "redo" | "unrevert" | "resend";
  project: ProjectId;
  thread: ThreadId | null;
  records: ChangeRecordId[];
}

class Review {
  scopeType: ScopeType = $state("turn");
  /**
   * The turn that the user has chosen. With null, the thread's latest turn with changes is shown.
   */
  chosenTurn: ChangeRecordId | null = $state(null);
  /** A counter that rises whenever a turn has ended or something was undone. */
  version = $state(0);
  /** The undo whose dialog is open. The dialog calls `answer`, with false if the user cancels. */
  pendingUndo: (UndoRequest & { answer: (done: boolean) => void }) | null = $state.raw(null);
  /**
   * The thread whose changes are reviewed: the active chat, or its parent if that is a sub-agent.
   */
  readonly thread: ThreadId | null = $derived(
    workspace.activeTab && workspace.activeTab.place !== "shell"
      ? (workspace.activeTab.parent ?? workspace.activeTab.id)
      : null,
  );
  #cache: { key: string; records: Promise<RecordSummary[]> } | undefined;

  /** Lists a thread's turns, undos and reverts. The last list is cached until `version` rises. */
  recordsOf(thread: ThreadId | null): Promise<RecordSummary[]> {
    const key = `${thread} ${this.version}`;
    if (this.#cache?.key !== key)
      this.#cache = {
        key,
        records: thread ? call("change.list_records", { thread }) : Promise.resolve([]),
      };
    return this.#cache.records;
  }

  /** Opens the undo dialog, cancelling any that is open. Resolves to false if the user cancels. */
  requestUndo(request: UndoRequest): Promise<boolean> {
    this.pendingUndo?.answer(false);
    return new Promise((resolve) => {
      const answer = (done: boolean): void => {
        this.pendingUndo = null;
        resolve(done);
      };
      this.pendingUndo = { ...request, answer };
    });
  }
}

export const review = new Review();

/** Lists the undos and reverts that would have to be undone to bring a turn's changes back. */
export function reversalsOf(turn: ChangeRecordId, records: RecordSummary[]): ChangeRecordId[] {
  return records
    .filter((record) => record.standing > 0 && record.reverses.includes(turn))
    .map((record) => record.id);
}

/** Describes a diff's scope for the shared view, which is English in every locale. */
export function describeScope({ type }: Pick<Scope, "type">): string {
  if (type === "uncommitted") return "uncommitted changes";
  return type === "thread" ? "changes of this whole chat" : "changes of one turn";
}
