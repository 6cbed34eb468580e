<!-- The switch for sharing the view, and the preview of the next message's hidden block. -->
<script lang="ts">
  import { Eye, EyeOff } from "@lucide/svelte";
  import type { HiddenBlock } from "../../ipc";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import type { Chat } from "../../model/chat.svelte";
  import { LatestRequest } from "../../model/latest-request";
  import { preferences } from "../../model/preferences.svelte";
  import HiddenBlockView from "../../widgets/message/HiddenBlockView.svelte";

  const { chat, agent }: { chat: Chat; agent: string } = $props();

  /**
   * How long the preview stays after a hover, so that the pointer can cross the composer to reach
   * it.
   */
  const LINGER_MS = 400;
  const id = $props.id();
  const sharing = $derived(preferences.current.share_view);
  const latest = new LatestRequest();

  /** What holds the preview open. */
  let openedBy: "hover" | "focus" | "tap" | null = $state(null);
  let preview: HiddenBlock | null = $state.raw(null);
  let group: HTMLElement;
  let pointerType = "";
  let closeTimer: ReturnType<typeof setTimeout> | undefined;

  $effect(() => {
    const shown = openedBy !== null && chat.isActive && chat.state !== null;
    void latest.track(shown ? chat.preview() : Promise.resolve(null), (reply) => (preview = reply));
  });

  const toggle = (): Promise<void> => preferences.save({ share_view: !sharing });

  async function onclick(event: MouseEvent): Promise<void> {
    if (event.detail > 0 && pointerType === "touch") openedBy = openedBy ? null : "tap";
    else await toggle();
  }

  function onpointerenter(event: PointerEvent): void {
    clearTimeout(closeTimer);
    if (event.pointerType !== "touch") openedBy ??= "hover";
  }

  function onpointerleave(): void {
    closeTimer = setTimeout(() => {
      if (openedBy === "hover") openedBy = null;
    }, LINGER_MS);
  }

  function onfocusout({ relatedTarget }: FocusEvent): void {
    if (openedBy === "focus" && !group.contains(relatedTarget as Node | null)) openedBy = null;
  }

  function onfocus({ currentTarget }: { currentTarget: HTMLElement }): void {
    if (currentTarget.matches(":focus-visible")) openedBy = "focus";
  }

  function closeOnOutsidePress({ target }: PointerEvent): void {
    if (!group.contains(target as Node)) openedBy = null;
  }

  function dismiss(): void {
    if (group.contains(document.activeElement)) group.querySelector("button")?.focus();
    openedBy = null;
  }
</script>

<svelte:window
  onkeydowncapture={(event) => preview && handleKey(event, { Escape: dismiss })}
  onpointerdown={closeOnOutsidePress}
/>

<!-- svelte-ignore a11y_no_static_element_interactions (it only opens the preview, as the button's focus does) -->
<div class={{ on: sharing }} bind:this={group} {onpointerenter} {onpointerleave} {onfocusout}>
  <IconButton
    icon={sharing ? Eye : EyeOff}
    label={t("share-view")}
    title={undefined}
    aria-pressed={sharing}
    aria-details={preview ? id : undefined}
    onpointerdown={(event) => (pointerType = event.pointerType)}
    onmousedown={(event) => event.preventDefault()}
    {onfocus}
    {onclick}
  />
  {#if preview}
    <section {id} aria-labelledby="{id}-title">
      <header>
        <h2 id="{id}-title">{t("view-preview")}</h2>
        <span class="dim one-line">{t("view-recipient", { agent })}</span>
      </header>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
      <div class="body" tabindex="0">
        {#if preview.alone}<p class="dim">{t("view-alone")}</p>{:else}<HiddenBlockView
            {...preview}
          />{/if}
      </div>
      {#if openedBy === "tap"}
        <label>
          {t("view-switch")}
          <input type="checkbox" role="switch" checked={sharing} onchange={toggle} />
        </label>
      {:else}
        <p class="dim hint">{sharing ? t("view-on-hint") : t("view-off-hint")}</p>
      {/if}
    </section>
  {/if}
</div>

<style>
  .on > :global(button) {
    background-color: var(--selected);
  }
  /* The preview is positioned against the composer. */
  section {
    position: absolute;
    bottom: calc(100% + 8px);
    left: 0;
    z-index: 10;
    display: flex;
    flex-direction: column;
    gap: 8px;
    width: min(100%, 560px);
    max-height: 48vh;
    padding: 12px;
    border: 1px solid var(--line);
    border-radius: 12px;
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  header,
  label {
    display: flex;
    flex: none;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
  }
  header {
    flex-wrap: wrap;
    row-gap: 0;
  }
  h2 {
    font-size: inherit;
    font-weight: 600;
  }
  .body {
    min-height: 0;
    overflow-y: auto;
  }
  .hint {
    font-size: calc(var(--size) - 1px);
  }
  label {
    min-height: 44px;
    font-weight: 550;
  }
  input[role="switch"] {
    width: 44px;
    height: 26px;
    padding: 2px;
    border-radius: 13px;
  }
  input[role="switch"]::before {
    content: "";
    display: block;
    width: 20px;
    height: 20px;
    border-radius: 50%;
    background: var(--dim);
  }
  input[role="switch"]:checked::before {
    margin-left: auto;
    background: var(--on-accent);
    clip-path: none;
  }
</style>
