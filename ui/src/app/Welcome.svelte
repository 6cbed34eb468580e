<!-- The screen that shows while no project is open. -->
<script lang="ts">
  import { FolderOpen } from "@lucide/svelte";
  import logo from "../../../icons/icon.svg";
  import Button from "../kit/Button.svelte";
  import { t } from "../kit/i18n";
  import { openFolder } from "../widgets/threads/tab-actions";
  import { ACTIONS, runAction } from "./actions";
</script>

<main>
  <img src={logo} alt="" width="84" height="84" />
  <h1>{t("welcome-title")}</h1>
  <p class="dim">{t("welcome-text")}</p>
  <Button
    look="primary"
    icon={FolderOpen}
    onclick={openFolder}
    {@attach (button) => button.focus()}
  >
    {t("open-folder")}
  </Button>
  <div>
    {#each ["settings", "help"] as const as id (id)}
      <Button look="quiet" icon={ACTIONS[id].icon} onclick={() => runAction(id)}>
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
