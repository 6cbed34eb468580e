<script lang="ts">
  import { FolderOpen } from "@lucide/svelte";
  import mark from "../../../icons/icon.svg";
  import Button from "../kit/Button.svelte";
  import { t } from "../kit/words";
  import { workspace } from "../model/workspace.svelte";
  import { ACTIONS, perform } from "./actions";
</script>

<main>
  <img src={mark} alt="" width="84" height="84" />
  <h1>{t("welcome-title")}</h1>
  <p class="dim">{t("welcome-text")}</p>
  <Button
    look="primary"
    icon={FolderOpen}
    onclick={() => workspace.openFolder()}
    {@attach (button) => button.focus()}
  >
    {t("open-folder")}
  </Button>
  <div>
    {#each ["settings", "help"] as const as id (id)}
      <Button look="quiet" icon={ACTIONS[id].icon} onclick={() => perform(id)}>
        {ACTIONS[id].label()}
      </Button>
    {/each}
  </div>
</main>

<style>
  main {
    --control: 44px;
    display: grid;
    flex: 1;
    place-content: safe center;
    justify-items: center;
    gap: 8px;
    padding: 24px 24px 10vh;
    overflow-y: auto;
    font-size: var(--size-reading);
    text-align: center;
  }
  h1 {
    font-size: 22px;
    font-weight: 650;
  }
  p {
    max-width: 380px;
    margin-bottom: 14px;
  }
</style>
