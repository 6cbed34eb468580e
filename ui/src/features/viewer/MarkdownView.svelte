<script lang="ts">
  import { onDestroy } from "svelte";
  import { call } from "../../ipc";
  import { blobOf } from "../../kit/bytes";
  import { findAnchor } from "../../kit/markdown/anchors";
  import Markdown from "../../kit/markdown/Markdown.svelte";
  import { parentOf, readable } from "../../kit/readable";
  import { notify } from "../../kit/toasts.svelte";
  import { t } from "../../kit/words";
  import { type Document, isSvg } from "../../model/files/document.svelte";
  import { linksIn, locateFile, pathIn } from "../../model/files/links";
  import type { ProjectFiles } from "../../model/files/project";
  import { jumpTo } from "./jump";

  const { files, document, text }: { files: ProjectFiles; document: Document; text: string } =
    $props();

  const path = $derived(document.path);
  let scroller: HTMLElement | undefined = $state();
  let endJump: (() => void) | undefined;

  const images: Record<string, Promise<string | null>> = Object.create(null);
  const links = $derived({
    ...linksIn(files, path),
    image: (address: string) => (images[address] ??= load(address).catch(() => null)),
  });

  async function load(address: string): Promise<string | null> {
    const image = await locateFile(files, parentOf(path), pathIn(address));
    if (image === undefined) return null;
    const content = (await call("file.read", { project: files.id, path: image, known: null }))
      ?.content;
    if (content?.type === "media") return URL.createObjectURL(blobOf(content));
    return content?.type === "text" && isSvg(image)
      ? URL.createObjectURL(new Blob([content.text], { type: "image/svg+xml" }))
      : null;
  }

  $effect(() => {
    const heading = document.wish?.heading;
    if (!scroller || typeof heading !== "string") return;
    document.wish = null;
    endJump?.();
    const target = findAnchor(scroller, heading);
    if (target) endJump = jumpTo(scroller, target);
    else if (heading === "" || heading.toLowerCase() === "top") scroller.scrollTop = 0;
    else notify(t("markdown-no-heading", { name: readable(heading) }));
  });

  onDestroy(() => {
    endJump?.();
    for (const image of Object.values(images))
      void image.then((address) => address && URL.revokeObjectURL(address));
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div tabindex="0" bind:this={scroller}><Markdown {text} file {links} /></div>

<style>
  div {
    flex: 1;
    min-height: 0;
    padding: 18px max(20px, (100% - var(--measure)) / 2);
    overflow: auto;
  }
</style>
