<!-- The switch for sharing the view, and the preview of the next message's hidden block. -->
<script lang="ts">
  import { Eye, EyeOff } from "@lucide/svelte";
  import type { Hidden } from "../../ipc";
  import HiddenBlock from "../../kit/HiddenBlock.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import { handleKey } from "../../kit/keys";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";
  import { Latest } from "../../model/latest";
  import { preferences } from "../../model/preferences.svelte";

  const { chat, agent }: { chat: Chat; agent: string } = $props();

  /** Time for the pointer to cross the composer on its way to the preview. */
  const LINGER_MS = 400;
  const id = $props.id();
  const on = $derived(preferences.current.share_view);
  const latest = new Latest();

  /** What holds the preview open. */
  let open: "hover" | "focus" | "tap" | null = $state(null);
  let hidden: Hidden | null = $state.raw(null);
  let group: HTMLElement;
  let pressedWith = "";
  let lingering: ReturnType<typeof setTimeout> | undefined;

  $effect(() => {
    const shown = open !== null && chat.inFront && chat.state !== null;
    void latest.take(shown ? chat.preview() : Promise.resolve(null), (it) => (hidden = it));
  });

  const toggle = (): Promise<void> => preferences.save({ share_view: !on });

  async function onclick(event: MouseEvent): Promise<void> {
    if (event.detail > 0 && pressedWith === "touch") open = open ? null : "tap";
    else await toggle();
  }

  function onpointerenter(event: PointerEvent): void {
    clearTimeout(lingering);
    if (event.pointerType !== "touch") open ??= "hover";
  }

  function onpointerleave(): void {
    lingering = setTimeout(() => open === "hover" && (open = null), LINGER_MS);
  }

  function onfocusout({ relatedTarget }: FocusEvent): void {
    if (open === "focus" && !group.contains(relatedTarget as Node | null)) open = null;
  }

  function dismiss(): void {
    if (group.contains(document.activeElement)) group.querySelector("button")?.focus();
    open = null;
  }
</script>

<svelte:window
  onkeydowncapture={(event) => hidden && handleKey(event, { Escape: dismiss })}
  onpointerdown={(event) => group.contains(event.target as Node) || (open = null)}
/>

<!-- svelte-ignore a11y_no_static_element_interactions (it only opens the preview, as the button's focus does) -->
<div class={{ on }} bind:this={group} {onpointerenter} {onpointerleave} {onfocusout}>
  <IconButton
    icon={on ? Eye : EyeOff}
    label={t("share-view")}
    title={undefined}
    aria-pressed={on}
    aria-details={hidden ? id : undefined}
    onpointerdown={(event) => (pressedWith = event.pointerType)}
    onmousedown={(event) => event.preventDefault()}
    onfocus={(event) => event.currentTarget.matches(":focus-visible") && (open = "focus")}
    {onclick}
  />
  {#if hidden}
    <section {id} aria-labelledby="{id}-title">
      <header>
        <h2 id="{id}-title">{t("view-preview")}</h2>
        <span class="dim one-line">{t("view-recipient", { agent })}</span>
      </header>
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
      <div class="body" tabindex="0">
        {#if hidden.alone}<p class="dim">{t("view-alone")}</p>{:else}<HiddenBlock
            {...hidden}
          />{/if}
      </div>
      {#if open === "tap"}
        <label>
          {t("view-switch")}
          <input type="checkbox" role="switch" checked={on} onchange={toggle} />
        </label>
      {:else}
        <p class="dim hint">{on ? t("view-on-hint") : t("view-off-hint")}</p>
      {/if}
    </section>
  {/if}
</div>

<style>
  .on > :global(button) {
    background-color: var(--selected);
  }
  /* Placed against the composer. */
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
