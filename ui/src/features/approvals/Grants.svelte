<!-- Lists what "Always allow" has granted, with a button to revoke each grant. -->
<script lang="ts">
  import { X } from "@lucide/svelte";
  import { call, type Grant } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { dependOn } from "../../kit/depend-on";
  import { locale, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { approvals } from "../../model/approvals.svelte";
  import { LatestRequest } from "../../model/latest-request";
  import { titleOf } from "../../model/thread-status";
  import { kindName } from "../../widgets/sandbox/sandbox-text";

  const timeFormat = $derived(new Intl.DateTimeFormat(locale(), { timeStyle: "short" }));
  const latest = new LatestRequest();
  let grants: Grant[] = $state.raw([]);

  $effect(() => {
    dependOn(approvals.version);
    void latest.track(call("grant.list", {}), (all) => (grants = all));
  });

  $effect(() => {
    const expiryTimes = grants.flatMap((grant) => grant.expires ?? []);
    if (expiryTimes.length === 0) return;
    const timer = setTimeout(
      () => approvals.refresh(),
      Math.max(1000, Math.min(...expiryTimes) - Date.now()),
    );
    return () => clearTimeout(timer);
  });

  function describeScope({ project, thread, expires }: Grant): string {
    if (!thread) return t("grant-project", { project: displayName(project.name) });
    const title = titleOf(thread);
    return expires
      ? t("grant-until", { title, time: timeFormat.format(expires) })
      : t("grant-chat", { title });
  }
</script>

{#if grants.length > 0}
  <h3>{t("grants")}</h3>
  <ul role="list" aria-label={t("grants")}>
    {#each grants as grant (grant.id)}
      {const pattern = $derived(displayName(grant.pattern))}
      <li>
        <div>
          <code class="verbatim selectable">{pattern}</code>
          <small class="dim verbatim">
            {grant.kind === "request" ? "" : `${kindName(grant.kind)} · `}{describeScope(grant)}
          </small>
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
