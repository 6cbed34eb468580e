<!-- The environment that a request was rated in, in red for production. -->
<script lang="ts">
  import { t } from "../../kit/i18n";

  const { environment, production }: { environment: string | null; production: boolean } = $props();
</script>

<code class={["one-line", { production }]}>
  {production
    ? t("badge-production", { id: environment ?? "prod" })
    : (environment ?? t("environment-none"))}
</code>

<style>
  code {
    flex: none;
    align-self: flex-start;
    max-width: min(100%, 24ch);
    padding: 0 6px;
    border-radius: 5px;
    background: var(--hover);
    color: var(--dim);
    white-space: nowrap;
  }
  .production {
    background: color-mix(in srgb, var(--danger) 10%, transparent);
    color: var(--danger);
    font-weight: 600;
  }
</style>
