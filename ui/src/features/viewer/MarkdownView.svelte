<!-- Shows a Markdown file rendered, with the project's own images. -->
<script lang="ts">
  import { onDestroy } from "svelte";
  import { call } from "../../ipc";
  import { blobOf } from "../../kit/bytes";
  import { displayName } from "../../kit/control-characters";
  import { t } from "../../kit/i18n";
  import { findAnchor } from "../../kit/markdown/anchors";
  import Markdown from "../../kit/markdown/Markdown.svelte";
  import { parentOf } from "../../kit/paths";
  import { notify } from "../../kit/toasts.svelte";
  import { isSvg, type OpenFile } from "../../model/files/open-file.svelte";
  import type { ProjectFiles } from "../../model/files/project-files";
  import { createLinks, locateFile, pathOfAddress } from "../../widgets/file-links";
  import { jumpTo } from "./jump";

  const { files, file, text }: { files: ProjectFiles; file: OpenFile; text: string } = $props();

  const path = $derived(file.path);
  let scroller: HTMLElement | undefined = $state();
  let endJump: (() => void) | undefined;

  const images: Record<string, Promise<string | null>> = Object.create(null);
  const links = $derived({
    ...createLinks(files, path),
    image: (address: string) => (images[address] ??= loadImage(address).catch(() => null)),
  });

  async function loadImage(address: string): Promise<string | null> {
    const image = await locateFile(files, parentOf(path), pathOfAddress(address));
    if (image === undefined) return null;
    const content = (await call("file.read", { project: files.id, path: image, known: null }))
      ?.content;
    if (content?.type === "media") return URL.createObjectURL(blobOf(content));
    return content?.type === "text" && isSvg(image)
      ? URL.createObjectURL(new Blob([content.text], { type: "image/svg+xml" }))
      : null;
  }

  $effect(() => {
    const heading = file.viewRequest?.heading;
    if (!scroller || typeof heading !== "string") return;
    file.viewRequest = null;
    endJump?.();
    const target = findAnchor(scroller, heading);
    if (target) endJump = jumpTo(scroller, target);
    else if (heading === "" || heading.toLowerCase() === "top") scroller.scrollTop = 0;
    else notify(t("markdown-no-heading", { name: displayName(heading) }));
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
