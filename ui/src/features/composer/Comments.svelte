<!-- The comments on lines of diffs that go with the next message. -->
<script lang="ts">
  import { MessageSquare, X } from "@lucide/svelte";
  import { call, type Comment } from "../../ipc";
  import IconButton from "../../kit/IconButton.svelte";
  import { lastName, readable } from "../../kit/readable";
  import { t } from "../../kit/words";
  import type { Chat } from "../../model/chat.svelte";

  const { chat, comments, onremove }: { chat: Chat; comments: Comment[]; onremove: () => void } =
    $props();

  async function remove(comment: Comment): Promise<void> {
    onremove();
    await chat.change((thread) => call("comment", { thread, comment: { ...comment, text: "" } }));
  }
</script>

<ul role="list" aria-label={t("comments")}>
  {#each comments as comment, index (index)}
    {const place = $derived(`${readable(lastName(comment.path))}:${comment.line}`)}
    <li title={comment.text}>
      <MessageSquare color="var(--accent)" />
      <code class="one-line dim">{place}</code>
      <span class="one-line">{comment.text.replace(/\s+/g, " ")}</span>
      <IconButton
        icon={X}
        label={t("comment-remove", { place })}
        small
        onclick={() => remove(comment)}
      />
    </li>
  {/each}
</ul>

<style>
  ul {
    max-height: 20vh;
    margin-bottom: 5px;
    padding: 0 0 5px 4px;
    overflow-y: auto;
    border-bottom: 1px solid var(--line);
  }
  li {
    display: flex;
    align-items: center;
    gap: 7px;
  }
  code {
    flex: none;
    max-width: 45%;
  }
  span {
    flex: 1;
  }
</style>
