<!-- One of the built-in agent's models: whether it answers, and the actions on it. -->
<script lang="ts">
  import { Ellipsis, KeyRound, X } from "@lucide/svelte";
  import { call, type ListedModel } from "../../ipc";
  import { errorMessage, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { openMenu } from "../../kit/menu.svelte";
  import { ask, type Prompt } from "../../kit/prompt.svelte";
  import { agents } from "../../model/agents.svelte";
  import { LatestRequest } from "../../model/latest-request";
  import StatusRow from "./StatusRow.svelte";

  const { model }: { model: ListedModel } = $props();

  const latest = new LatestRequest();
  /** Why the model doesn't answer, "" if it does, or null while it is being checked. */
  let errorText: string | null = $state(null);

  $effect(() => {
    errorText = null;
    const checked = call("model.check", { model: model.id }).then(() => "", errorMessage);
    void latest.track(checked, (result) => (errorText = result));
  });

  async function enterKey(): Promise<void> {
    const submit = (key: string): Promise<null> => call("model.set_key", { model: model.id, key });
    const input: Prompt["input"] = {
      initial: "",
      selectAll: true,
      secretLabel: t("model-key"),
      submit,
    };
    const text = t("model-key-note", { needed: "true" });
    if (await ask({ title: t("model-key-for", { model: model.id }), text, yes: t("save"), input }))
      await agents.refresh();
  }

  async function remove(): Promise<void> {
    const title = t("model-remove-title", { model: model.id });
    if (!(await ask({ title, text: t("model-remove-text"), yes: t("model-remove"), danger: true })))
      return;
    await call("model.remove", { model: model.id });
    await agents.refresh();
  }

  function showMenu(event: Event): void {
    const { key_variable: variable } = model;
    const hint = variable ? t("model-key-from", { variable }) : undefined;
    openMenu(event, model.id, [
      { label: t("model-key-enter"), hint, disabled: !!variable, icon: KeyRound, run: enterKey },
      { label: t("model-remove"), icon: X, run: remove },
    ]);
  }
</script>

<StatusRow
  name={model.id}
  detail={[t("provider", { id: model.provider }), model.name, model.address].join(" · ")}
  status={errorText === null ? "waiting" : errorText ? "bad" : "good"}
  statusText={errorText === null ? t("model-checking") : errorText || t("model-ready")}
>
  <IconButton
    icon={Ellipsis}
    label={t("actions-for", { name: model.id })}
    aria-haspopup="menu"
    onclick={showMenu}
  />
</StatusRow>
