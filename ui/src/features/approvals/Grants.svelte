<script lang="ts">
  import { X } from "@lucide/svelte";
  import { call, type Grant } from "../../ipc";
  import IconButton from "../../kit/IconButton.svelte";
  import { readable } from "../../kit/readable";
  import { locale, t } from "../../kit/words";
  import { approvals } from "../../model/approvals.svelte";
  import { Latest } from "../../model/latest";
  import { titleOf } from "../../model/workspace.svelte";

  const times = $derived(new Intl.DateTimeFormat(locale(), { timeStyle: "short" }));
  const latest = new Latest();
  let grants: Grant[] = $state.raw([]);

  $effect(() => {
    void approvals.changes;
    void latest.take(call("grant.list", {}), (all) => (grants = all));
  });

  $effect(() => {
    const ends = grants.flatMap((it) => it.expires ?? []);
    if (ends.length === 0) return;
    const timer = setTimeout(
      () => approvals.refresh(),
      Math.max(1000, Math.min(...ends) - Date.now()),
    );
    return () => clearTimeout(timer);
  });

  function scope({ project, thread, expires }: Grant): string {
    if (!thread) return t("grant-project", { project: readable(project.name) });
    const title = titleOf(thread);
    return expires
      ? t("grant-until", { title, time: times.format(expires) })
      : t("grant-chat", { title });
  }
</script>

{#if grants.length > 0}
  <h3>{t("grants")}</h3>
  <ul role="list" aria-label={t("grants")}>
    {#each grants as grant (grant.id)}
      {const pattern = $derived(readable(grant.pattern))}
      <li>
        <div>
          <code class="verbatim selectable">{pattern}</code>
          <small class="dim verbatim">{scope(grant)}</small>
        </div>
        <IconButton
          icon={X}
          label={t("grant-revoke", { pattern })}
          small
          onclick={() => call("grant.revoke", { grant: grant.id })}
        />
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    padding: 0;
  }
  li {
    display: flex;
    align-items: center;
    padding: 3px 0 3px 4px;
  }
  div {
    display: grid;
    flex: 1;
  }
  small {
    font-size: calc(var(--size) - 1px);
  }
</style>
