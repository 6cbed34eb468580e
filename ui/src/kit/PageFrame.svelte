<!-- The frame of one of the app's own pages, with its title and its close button. -->
<script lang="ts">
  import { X } from "@lucide/svelte";
  import type { Snippet } from "svelte";
  import { t } from "./i18n";
  import IconButton from "./IconButton.svelte";
  import { handleKey } from "./keys";

  interface Props {
    title: string;
    onclose: () => void;
    actions?: Snippet;
    children: Snippet;
  }
  const { title, onclose, actions, children }: Props = $props();

  /** Focuses the page, and returns the focus to where it was when the page closes. */
  function takeFocus(page: HTMLElement): () => void {
    const previous = document.activeElement;
    page.focus();
    return () => {
      if (document.activeElement === document.body && previous instanceof HTMLElement)
        previous.focus();
    };
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (shortcuts for whatever in it has the focus) -->
<section
  aria-label={title}
  tabindex="-1"
  onkeydown={(event) => handleKey(event, { "Mod+w": onclose, Escape: onclose })}
  {@attach takeFocus}
>
  <header>
    <h2>{title}</h2>
    {@render actions?.()}
    <IconButton icon={X} label={t("close", { name: title })} onclick={onclose} />
  </header>
  {@render children()}
</section>

<style>
  section {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    outline: none;
  }
  header {
    display: flex;
    flex: none;
    align-items: center;
    gap: 2px;
    min-height: var(--bar);
    padding: 0 5px 0 14px;
    border-bottom: 1px solid var(--line);
    background: var(--sidebar);
  }
  h2 {
    flex: 1;
    overflow-wrap: anywhere;
    font-size: inherit;
    font-weight: 600;
  }
</style>
