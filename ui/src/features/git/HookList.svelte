<!-- Shows, in full, the git hooks that wait for the user's trust. -->
<script lang="ts">
  import type { GitHook } from "../../ipc";
  import { displayName, displayText } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";

  const { hooks }: { hooks: GitHook[] } = $props();

  /** Files with the same contents, such as those that Husky generates, are shown once. */
  const groups = $derived.by(() => {
    const all: (GitHook & { files: string[] })[] = [];
    for (const hook of hooks) {
      const same = all.find(({ text, cut }) => !cut && !hook.cut && text === hook.text);
      if (same) same.files.push(hook.file);
      else all.push({ ...hook, files: [hook.file] });
    }
    return all;
  });
</script>

<p class="dim">{t("hooks-text")} {t("trust-once")}</p>
<!-- The focus starts here, so that the key which began the job can't also trust its hooks. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<ul role="list" aria-label={t("hooks")} tabindex="0" {@attach (list) => list.focus()}>
  {#each groups as { id, files, text, cut } (id)}
    <li>
      {#each files as file, index (index)}
        <code class="verbatim selectable">{displayName(file)}</code>
      {/each}
      {#if text}<pre class="verbatim selectable">{displayText(text.trimEnd())}</pre>{/if}
      {#if cut}<p class="dim">{text ? t("trust-cut") : t("hooks-compiled")}</p>{/if}
    </li>
  {/each}
</ul>

<style>
  ul {
    min-height: calc(2 * var(--row));
    padding: 0;
    overflow-y: auto;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  li {
    display: grid;
    gap: 2px;
    padding: 8px 12px;
  }
  li + li {
    border-top: 1px solid var(--line);
  }
  code {
    font-weight: 700;
  }
</style>
