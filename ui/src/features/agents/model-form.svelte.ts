// The state of the form that adds a model, with the models that providers and local servers offer.

import { call, type KnownProvider, type LocalModels, type ModelDraft } from "../../ipc";
import { errorMessage, t } from "../../kit/i18n";
import { notify } from "../../kit/toasts.svelte";
import { agents } from "../../model/agents.svelte";

export class ModelForm {
  readonly draft: ModelDraft = $state({ provider: "anthropic", address: "", key: "", name: "" });
  providers: KnownProvider[] = $state.raw([]);
  /** The models of the servers on this machine, or null until the user has asked for them. */
  local: LocalModels[] | null = $state.raw(null);
  offered: string[] | null = $state.raw(null);
  busy = $state(false);
  errorText = $state("");

  readonly provider: KnownProvider | undefined = $derived(
    this.providers.find((provider) => provider.id === this.draft.provider),
  );
  /** The offered models that match the typed name. Once one is chosen, all of them stay listed. */
  readonly matching: string[] = $derived.by(() => {
    const all = this.offered ?? [];
    const typed = this.draft.name.trim().toLowerCase();
    if (all.includes(this.draft.name)) return all;
    return all.filter((name) => name.toLowerCase().includes(typed));
  });
  readonly #onadded: () => void;

  constructor(onadded: () => void) {
    this.#onadded = onadded;
    void call("model.list", {}).then(({ providers }) => {
      this.providers = providers;
      this.draft.provider =
        providers.find((provider) => provider.noticed)?.id ?? this.draft.provider;
    });
  }

  /**
   * Switches the provider and clears the form, so that one provider's key never goes to another.
   */
  chooseProvider(provider: string): void {
    Object.assign(this.draft, { provider, address: "", key: "", name: "" });
    this.offered = null;
    this.errorText = "";
  }

  findLocalModels(): Promise<void> {
    return this.#attempt(async () => {
      this.local = await call("model.list_local", {});
    });
  }

  listOffered(): Promise<void> {
    const draft = { ...this.draft };
    return this.#attempt(async () => {
      const offered = await call("model.list_offered", { draft });
      if (draft.provider === this.draft.provider) this.offered = offered;
    });
  }

  add(draft: ModelDraft = { ...this.draft }): Promise<void> {
    return this.#attempt(async () => {
      const model = await call("model.add", { draft });
      this.#onadded();
      await agents.refresh();
      notify(t("model-added", { model }));
    });
  }

  async #attempt(work: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    this.errorText = "";
    try {
      await work();
    } catch (error) {
      this.errorText = errorMessage(error);
    }
    this.busy = false;
  }
}
