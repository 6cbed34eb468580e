<!--
  What a thread's sandbox has to say now: its warnings, the latest thing that it has blocked and the
  user could allow, and the oldest network card.
-->
<script lang="ts">
  import { Box, TriangleExclamationPoint, X } from "@lucide/svelte";
  import { tick, untrack } from "svelte";
  import type { SandboxState } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { displayName, displayText } from "../../kit/control-characters";
  import { phraseText, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { announce } from "../../kit/toasts.svelte";
  import type { Chat } from "../../model/chat.svelte";
  import { sandboxView } from "../../model/sandbox.svelte";
  import NetworkCard from "../../widgets/sandbox/NetworkCard.svelte";

  const { chat, sandbox }: { chat: Chat; sandbox: SandboxState } = $props();

  const warnings = $derived(
    sandbox.notices
      .map((phrase) => ({ key: JSON.stringify(phrase), text: phraseText(phrase) }))
      .filter(({ key }) => !sandboxView.isClosed(chat.id, key)),
  );
  // A host is left out, because the user has denied it on its card.
  const offers = $derived(
    sandbox.blocked.filter(
      ({ id, kind, offer }) => offer && kind !== "host" && !sandboxView.isClosed(chat.id, id),
    ),
  );
  const [request] = $derived(sandbox.requests);
  const requestId = $derived(request?.id);
  let card: HTMLElement | undefined = $state();

  // A card in a turn is announced with the turn's progress.
  $effect(() => {
    if (requestId === undefined) return;
    if (untrack(() => chat.isActive && !chat.busy)) announce(t("activity", { badge: "waiting" }));
  });

  $effect(() => {
    if (!chat.networkCardToFocus || !card || card.closest("[inert]")) return;
    chat.networkCardToFocus = false;
    void tick().then(() => card?.querySelector<HTMLElement>("[role=group]")?.focus());
  });

  const closeOffers = (): void =>
    sandboxView.closeNews(
      chat.id,
      offers.map(({ id }) => id),
    );
</script>

{#each warnings as { key, text }, index (index)}
  <div class="news" role="alert">
    <p class="verbatim selectable">
      <TriangleExclamationPoint color="var(--warning)" /><span>{displayText(text)}</span>
    </p>
    <IconButton
      icon={X}
      label={t("dismiss")}
      onclick={() => sandboxView.closeNews(chat.id, [key])}
    />
  </div>
{/each}
<!-- The offer would push a waiting card out of view, and its button could be taken for that card's. -->
{#if offers[0] && !request && chat.state?.activity !== "waiting"}
  {const { kind, target } = $derived(offers[0])}
  <div class="news dim" role="status">
    <p class="verbatim selectable">
      <Box />
      <span>
        {t("sandbox-has-blocked", { kind, target: displayName(target) })}{offers.length > 1
          ? ` ${t("sandbox-has-blocked-more", { count: offers.length - 1 })}`
          : ""}
      </span>
    </p>
    <span class="buttons">
      <Button onclick={() => (sandboxView.dialogThread = chat.id)}>{t("sandbox-offer")}</Button>
      <IconButton icon={X} label={t("dismiss")} onclick={closeOffers} />
    </span>
  </div>
{/if}
{#if request}
  {#key request.id}<div bind:this={card}><NetworkCard thread={chat.id} {request} /></div>{/key}
{/if}

<style>
  .news {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    gap: 4px 8px;
    margin-top: 8px;
    padding: 6px 6px 6px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius-large);
  }
  p {
    display: flex;
    flex: 1 1 200px;
    gap: 8px;
    white-space: normal;
  }
  p > :global(svg) {
    margin-top: 2px;
  }
  .buttons {
    display: flex;
    gap: 4px;
    color: var(--text);
  }
</style>
