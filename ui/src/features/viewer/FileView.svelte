<!-- One file: its toolbar, what is wrong with it, and the view that suits its kind. -->
<script lang="ts">
  import { BookOpen, Code, FileX, MessageSquarePlus, Search, SquarePen } from "@lucide/svelte";
  import { call } from "../../ipc";
  import { blobOf } from "../../kit/bytes";
  import Button from "../../kit/Button.svelte";
  import EmptyState from "../../kit/EmptyState.svelte";
  import IconButton from "../../kit/IconButton.svelte";
  import Notice from "../../kit/Notice.svelte";
  import { ask } from "../../kit/question.svelte";
  import { lastName, readable } from "../../kit/readable";
  import { describe, t } from "../../kit/words";
  import { type Document, isSvg } from "../../model/files/document.svelte";
  import type { ProjectFiles } from "../../model/files/project";
  import ImageView from "./ImageView.svelte";
  import MarkdownView from "./MarkdownView.svelte";
  import { keepPassage } from "./passage";

  const { files, document }: { files: ProjectFiles; document: Document } = $props();

  let editor: { line: () => number } | undefined = $state();
  /** Why an image or a PDF can't be drawn. It is forgotten when the file changes. */
  let broken = $derived(document.disk && "");
  const { path, text, renderable } = $derived(document);
  const name = $derived(readable(lastName(path)));
  const content = $derived(document.disk?.content);
  const mode = $derived(document.mode);
  const rendered = $derived(mode === "rendered");
  const reason = $derived(
    document.problem || broken || (content?.type === "unshown" ? describe(content.reason) : ""),
  );

  /** While the editor stays, its Undo brings the edits back. */
  async function discard(): Promise<void> {
    const question = {
      title: t("discard-title", { name }),
      text: t("discard-text"),
      yes: t("take-theirs"),
      danger: true,
    };
    if (content?.type === "text" || (await ask(question))) document.discard();
  }
</script>

<div class="tools">
  <span class="path one-line dim" title={readable(path)}><bdi>{readable(path)}</bdi></span>
  {#if document.edited && !document.conflicted}
    <Button look="primary" onclick={() => document.save()}>{t("save")}</Button>
  {/if}
  {#if editor}<IconButton
      icon={Search}
      label={t("find")}
      onclick={() => document.ask({ find: true })}
    />{/if}
  {#if renderable}
    <IconButton
      icon={rendered ? Code : BookOpen}
      label={rendered ? t("show-source") : t("show-rendered")}
      onclick={() => (document.showSource = rendered)}
    />
  {/if}
  <IconButton
    icon={SquarePen}
    label={t("open-in-editor")}
    onclick={() => files.openInEditor(path, editor?.line())}
  />
  <IconButton
    icon={MessageSquarePlus}
    label={t("add-to-context")}
    onclick={() => files.attach({ path, kind: "file" })}
  />
</div>

{#if document.edited && document.problem}
  <Notice text={document.problem} />
{:else if document.conflict}
  <Notice text={document.conflict}>
    <Button onclick={discard}>{t("take-theirs")}</Button>
    <Button onclick={() => document.save(document.disk?.version)}>{t("keep-mine")}</Button>
  </Notice>
{:else if content?.type === "text" && content.read_only}
  <Notice text={describe(content.read_only)} />
{/if}

<div
  class="content"
  role="tabpanel"
  aria-label={name}
  {@attach (rendered || mode === "PDF") && keepPassage(document)}
>
  {#if reason && !document.edited}
    <EmptyState icon={FileX} title={t("file-unshown")} text={reason}>
      <Button onclick={() => call("file.open_in_default_app", { project: files.id, path })}>
        {t("open-in-default-app")}
      </Button>
    </EmptyState>
  {:else if !content && !document.problem}
    <p class="loading dim">{t("loading")}</p>
  {:else if text !== null && !rendered}
    {#await import("./Editor.svelte") then { default: Editor }}
      <Editor bind:this={editor} {document} />
    {/await}
  {:else if text !== null && isSvg(path)}
    <ImageView
      image={new Blob([text.toString()], { type: "image/svg+xml" })}
      {name}
      onbroken={() => (document.showSource = true)}
    />
  {:else if text !== null}
    <MarkdownView {files} {document} text={text.toString()} />
  {:else if content?.type === "media" && content.mime === "application/pdf"}
    {#await import("./PdfView.svelte") then { default: PdfView }}
      <PdfView file={blobOf(content)} {name} onbroken={(why) => (broken = why)} />
    {/await}
  {:else if content?.type === "media"}
    <ImageView image={blobOf(content)} {name} onbroken={() => (broken = t("image-broken"))} />
  {:else}
    <EmptyState icon={FileX} title={t("file-missing")} />
  {/if}
</div>

<style>
  .tools {
    display: flex;
    flex: none;
    align-items: center;
    gap: 1px;
    padding: 3px 5px 3px 13px;
    border-bottom: 1px solid var(--line);
  }
  /* The end of a long path is the part to keep. */
  .path {
    flex: 1;
    margin-right: 6px;
    direction: rtl;
    font-size: calc(var(--size) - 1px);
    text-align: left;
  }
  .content {
    position: relative;
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .content :global(::highlight(passage)) {
    background: color-mix(in srgb, var(--accent) 24%, transparent);
  }
  .loading {
    margin: auto;
  }
</style>
