<script lang="ts">
  import { Ellipsis, KeyRound, X } from "@lucide/svelte";
  import { call, type ListedModel } from "../../ipc";
  import IconButton from "../../kit/IconButton.svelte";
  import { openMenu } from "../../kit/menu.svelte";
  import { ask } from "../../kit/question.svelte";
  import { describe, t } from "../../kit/words";
  import { agents } from "../../model/agents.svelte";
  import { Latest } from "../../model/latest";
  import StateRow from "./StateRow.svelte";

  const { model }: { model: ListedModel } = $props();

  const latest = new Latest();
  /** Null while it is checked. */
  let problem: string | null = $state(null);

  $effect(() => {
    problem = null;
    const checked = call("model.check", { model: model.id }).then(() => "", describe);
    void latest.take(checked, (found) => (problem = found));
  });

  async function enterKey(): Promise<void> {
    const submit = (key: string): Promise<null> => call("model.set_key", { model: model.id, key });
    const name = { initial: "", whole: true, secret: t("model-key"), submit };
    const text = t("model-key-note", { needed: "true" });
    if (await ask({ title: t("model-key-for", { model: model.id }), text, yes: t("save"), name }))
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

<StateRow
  name={model.id}
  detail={[t("provider", { id: model.provider }), model.name, model.address].join(" · ")}
  state={problem === null ? "waiting" : problem ? "bad" : "good"}
  words={problem === null ? t("model-checking") : problem || t("model-ready")}
>
  <IconButton
    icon={Ellipsis}
    label={t("actions-for", { name: model.id })}
    aria-haspopup="menu"
    onclick={showMenu}
  />
</StateRow>
