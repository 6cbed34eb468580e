// What the user fills in to add a model, and what the providers answer meanwhile.

import { call, type KnownProvider, type LocalModels, type ModelDraft } from "../../ipc";
import { notify } from "../../kit/toasts.svelte";
import { describe, t } from "../../kit/words";
import { agents } from "../../model/agents.svelte";

export class ModelForm {
  readonly draft: ModelDraft = $state({ provider: "anthropic", address: "", key: "", name: "" });
  providers: KnownProvider[] = $state.raw([]);
  /** Null until they have been asked for. */
  local: LocalModels[] | null = $state.raw(null);
  offered: string[] | null = $state.raw(null);
  busy = $state(false);
  problem = $state("");

  readonly provider: KnownProvider | undefined = $derived(
    this.providers.find((it) => it.id === this.draft.provider),
  );
  /** Once one is chosen, all stay on offer. */
  readonly fitting: string[] = $derived.by(() => {
    const [all, typed] = [this.offered ?? [], this.draft.name.trim().toLowerCase()];
    if (all.includes(this.draft.name)) return all;
    return all.filter((name) => name.toLowerCase().includes(typed));
  });
  readonly #done: () => void;

  constructor(done: () => void) {
    this.#done = done;
    void call("model.list", {}).then(({ providers }) => {
      this.providers = providers;
      this.draft.provider = providers.find((it) => it.noticed)?.id ?? this.draft.provider;
    });
  }

  /** A key that was typed for one provider never goes to another. */
  choose(provider: string): void {
    Object.assign(this.draft, { provider, address: "", key: "", name: "" });
    [this.offered, this.problem] = [null, ""];
  }

  look(): Promise<void> {
    return this.#attempt(async () => (this.local = await call("model.list_local", {})));
  }

  list(): Promise<void> {
    const draft = { ...this.draft };
    return this.#attempt(async () => {
      const offered = await call("model.list_offered", { draft });
      if (draft.provider === this.draft.provider) this.offered = offered;
    });
  }

  add(draft: ModelDraft = { ...this.draft }): Promise<void> {
    return this.#attempt(async () => {
      const model = await call("model.add", { draft });
      this.#done();
      await agents.refresh();
      notify(t("model-added", { model }));
    });
  }

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    [this.busy, this.problem] = [true, ""];
    await work().catch((failure) => (this.problem = describe(failure)));
    this.busy = false;
  }
}
