<!-- The comments on lines of diffs that go with the next message, and the unfinished ones. -->
<script lang="ts">
  import { Check, MessageSquare, MessageSquareDashed, X } from "@lucide/svelte";
  import { call, type Comment } from "../../ipc";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import { baseName } from "../../kit/paths";
  import type { Chat } from "../../model/chat.svelte";
  import OverflowList from "./OverflowList.svelte";

  const { chat, comments, onremove }: { chat: Chat; comments: Comment[]; onremove: () => void } =
    $props();

  async function remove(comment: Comment): Promise<void> {
    onremove();
    await chat.runInOrder((thread) =>
      call("diff.comment", { thread, comment: { ...comment, text: "" } }),
    );
  }

  function finish(comment: Comment): Promise<unknown> {
    const finished = { ...comment, unfinished: false };
    return chat.runInOrder((thread) => call("diff.comment", { thread, comment: finished }));
  }
</script>

<div>
  <OverflowList label={t("comments")}>
    {#each comments as comment, index (index)}
      {const location = $derived(`${displayName(baseName(comment.path))}:${comment.line}`)}
      <li title={comment.text}>
        {#if comment.unfinished}<MessageSquareDashed color="var(--dim)" />{:else}<MessageSquare
            color="var(--accent)"
          />{/if}
        <code class="one-line dim">{location}</code>
        <span class="one-line">{comment.text.replace(/\s+/g, " ")}</span>
        {#if comment.unfinished}
          <small class="dim">{t("comment-unfinished")}</small>
          <IconButton
            icon={Check}
            label={t("comment-save")}
            small
            onclick={() => finish(comment)}
          />
        {/if}
        <IconButton
          icon={X}
          label={t("comment-remove", { place: location })}
          small
          onclick={() => remove(comment)}
        />
      </li>
    {/each}
  </OverflowList>
</div>

<style>
  div {
    --gap: 0;
    margin-bottom: 5px;
    padding-left: 4px;
    border-bottom: 1px solid var(--line);
  }
  li {
    display: flex;
    align-items: center;
    gap: 7px;
    width: 100%;
  }
  code {
    flex: none;
    max-width: 45%;
  }
  small {
    flex: none;
  }
  span {
    flex: 1;
  }
</style>
