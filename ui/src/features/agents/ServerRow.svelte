<!-- One MCP server: its number of tools or its error, and its sign-in if it needs one. -->
<script lang="ts">
  import { LogIn } from "@lucide/svelte";
  import type { ComponentProps } from "svelte";
  import { call, type ServerStatus } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import { announce } from "../../kit/toasts.svelte";
  import { isSignedIn, serverSignIns } from "../../model/server-sign-ins.svelte";
  import StatusRow from "./StatusRow.svelte";

  interface Props {
    name: string;
    /** The outcome of the server's check, once that has ended. */
    status: ServerStatus | undefined;
  }
  const { name, status }: Props = $props();

  const signIn = $derived(serverSignIns.states[name] ?? "not-needed");
  const signInText = $derived(t("server-sign-in", { state: signIn }));
  const actionError = $derived(serverSignIns.errors.get(name));

  type RowStatus = Pick<ComponentProps<typeof StatusRow>, "status" | "statusText" | "detail">;
  const row = $derived.by((): RowStatus => {
    if (signIn === "waiting") return { status: "waiting", statusText: signInText };
    if (signIn === "needed" || signIn === "needs-scope")
      return { status: "locked", statusText: signInText };
    const detail = isSignedIn(signIn) ? signInText : undefined;
    if (!status) return { status: "waiting", statusText: t("server-starting"), detail };
    const { tools, error } = status;
    if (error !== null) return { status: "bad", statusText: t("server-failed", { error }), detail };
    return { status: "good", statusText: t("server-ready", { count: tools.length }), detail };
  });

  /** One button changes its job, and so keeps the focus. A double click must not undo itself. */
  async function act(event: MouseEvent): Promise<void> {
    if (event.detail > 1) return;
    if (signIn === "waiting") await call("mcp.cancel_sign_in", { server: name });
    else if (row.status === "locked") await serverSignIns.signIn(name);
    else await serverSignIns.signOut(name);
    if (!actionError) announce(`${name}: ${signInText}`);
  }
</script>

<StatusRow {name} {...row} alert={actionError ? errorMessage(actionError) : undefined}>
  {#if signIn !== "not-needed"}
    {const offersSignIn = $derived(row.status === "locked")}
    <div class="actions">
      {#if signIn === "needs-scope"}
        <Button onclick={() => serverSignIns.signOut(name)}>{t("sign-out")}</Button>
      {/if}
      <Button
        look={offersSignIn ? "primary" : "plain"}
        icon={offersSignIn ? LogIn : undefined}
        onclick={act}
      >
        {#if offersSignIn}{t("sign-in")}
        {:else if signIn === "waiting"}{t("cancel")}
        {:else}{t("sign-out")}{/if}
      </Button>
    </div>
  {/if}
</StatusRow>

<style>
  .actions {
    display: flex;
    flex-wrap: wrap;
    align-self: center;
    justify-content: end;
    gap: 6px;
    max-width: 45%;
  }
</style>
