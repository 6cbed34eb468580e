<script lang="ts">
  import { onDestroy } from "svelte";
  import { call } from "../../ipc";
  import { blobOf } from "../../kit/bytes";
  import Markdown from "../../kit/markdown/Markdown.svelte";
  import { parentOf } from "../../kit/readable";
  import { isSvg } from "../../model/files/document.svelte";
  import { linksIn, locateFile, pathIn } from "../../model/files/links";
  import type { ProjectFiles } from "../../model/files/project";

  const { files, path, text }: { files: ProjectFiles; path: string; text: string } = $props();

  const images: Record<string, Promise<string | null>> = Object.create(null);
  const links = $derived({
    ...linksIn(files, parentOf(path)),
    image: (address: string) => (images[address] ??= load(address).catch(() => null)),
  });

  async function load(address: string): Promise<string | null> {
    const image = await locateFile(files, parentOf(path), pathIn(address));
    if (image === undefined) return null;
    const content = (await call("read_file", { project: files.id, path: image, known: null }))
      ?.content;
    if (content?.type === "media") return URL.createObjectURL(blobOf(content));
    return content?.type === "text" && isSvg(image)
      ? URL.createObjectURL(new Blob([content.text], { type: "image/svg+xml" }))
      : null;
  }

  onDestroy(() => {
    for (const image of Object.values(images))
      void image.then((address) => address && URL.revokeObjectURL(address));
  });
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard must be able to scroll it) -->
<div tabindex="0"><Markdown {text} {links} /></div>

<style>
  div {
    flex: 1;
    min-height: 0;
    padding: 18px max(20px, (100% - var(--measure)) / 2);
    overflow: auto;
  }
</style>
