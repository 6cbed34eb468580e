<!-- One open file: its toolbar, any error or conflict, and the view that suits its kind. -->
<script lang="ts">
  import { BookOpen, Code, FileX, MessageSquarePlus, Search, SquarePen } from "@lucide/svelte";
  import { call } from "../../ipc";
  import Button from "../../kit/Button.svelte";
  import { blobOf } from "../../kit/bytes";
  import { displayName } from "../../kit/control-characters";
  import EmptyState from "../../kit/EmptyState.svelte";
  import { errorMessage, t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import Notice from "../../kit/Notice.svelte";
  import { baseName } from "../../kit/paths";
  import { ask } from "../../kit/prompt.svelte";
  import { isSvg, type OpenFile } from "../../model/files/open-file.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { saveFile } from "./file-prompts";
  import ImageView from "./ImageView.svelte";
  import MarkdownView from "./MarkdownView.svelte";
  import { keepPassage } from "./passage";

  const { files, file }: { files: ProjectFiles; file: OpenFile } = $props();

  let editor: { line: () => number } | undefined = $state();
  /** Why an image or a PDF can't be drawn. It is reset when the file changes. */
  let renderError = $derived(file.disk && "");
  const { path, text, renderable } = $derived(file);
  const name = $derived(displayName(baseName(path)));
  const content = $derived(file.disk?.content);
  const mode = $derived(file.mode);
  const rendered = $derived(mode === "rendered");
  const unshownReason = $derived(
    file.errorText ||
      renderError ||
      (content?.type === "unshown" ? errorMessage(content.reason) : ""),
  );

  /**
   * Discards the edits. It only asks if the editor will close, since its Undo otherwise brings them
   * back.
   */
  async function discard(): Promise<void> {
    const prompt = {
      title: t("discard-title", { name }),
      text: t("discard-text"),
      yes: t("take-theirs"),
      danger: true,
    };
    if (content?.type === "text" || (await ask(prompt))) file.discard();
  }
</script>

<div class="tools">
  <span class="path one-line dim" title={displayName(path)}><bdi>{displayName(path)}</bdi></span>
  {#if file.edited && !file.conflicted}
    <Button look="primary" onclick={() => saveFile(file)}>{t("save")}</Button>
  {/if}
  {#if editor}<IconButton
      icon={Search}
      label={t("find")}
      onclick={() => file.request({ find: true })}
    />{/if}
  {#if renderable}
    <IconButton
      icon={rendered ? Code : BookOpen}
      label={rendered ? t("show-source") : t("show-rendered")}
      onclick={() => (file.showSource = rendered)}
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
    onclick={() => files.addToContext({ path, kind: "file" })}
  />
</div>

{#if file.edited && file.errorText}
  <Notice text={file.errorText} />
{:else if file.conflictText}
  <Notice text={file.conflictText}>
    <Button onclick={discard}>{t("take-theirs")}</Button>
    <Button onclick={() => saveFile(file, file.disk?.version)}>{t("keep-mine")}</Button>
  </Notice>
{:else if content?.type === "text" && content.read_only}
  <Notice text={errorMessage(content.read_only)} />
{/if}

<div
  class="content"
  role="tabpanel"
  aria-label={name}
  {@attach (rendered || mode === "PDF") && keepPassage(file)}
>
  {#if unshownReason && !file.edited}
    <EmptyState icon={FileX} title={t("file-unshown")} text={unshownReason}>
      <Button onclick={() => call("file.open_in_default_app", { project: files.id, path })}>
        {t("open-in-default-app")}
      </Button>
    </EmptyState>
  {:else if !content && !file.errorText}
    <p class="loading dim">{t("loading")}</p>
  {:else if text !== null && !rendered}
    {#await import("./Editor.svelte") then { default: Editor }}
      <Editor bind:this={editor} {file} />
    {/await}
  {:else if text !== null && isSvg(path)}
    <ImageView
      image={new Blob([text.toString()], { type: "image/svg+xml" })}
      {name}
      onbroken={() => (file.showSource = true)}
    />
  {:else if text !== null}
    <MarkdownView {files} {file} text={text.toString()} />
  {:else if content?.type === "media" && content.mime === "application/pdf"}
    {#await import("./PdfView.svelte") then { default: PdfView }}
      <PdfView file={blobOf(content)} {name} onbroken={(message) => (renderError = message)} />
    {/await}
  {:else if content?.type === "media"}
    <ImageView image={blobOf(content)} {name} onbroken={() => (renderError = t("image-broken"))} />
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
  /* A long path is cut at its start, because its end is the part to keep. */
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
