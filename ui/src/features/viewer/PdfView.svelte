<!-- Shows a PDF, with its page number and zoom buttons. -->
<script lang="ts">
  import { ZoomIn, ZoomOut } from "@lucide/svelte";
  import type { PDFDocumentProxy } from "pdfjs-dist";
  import { t } from "../../kit/i18n";
  import IconButton from "../../kit/IconButton.svelte";
  import MediaFrame from "./MediaFrame.svelte";
  import { loadPdf } from "./pdf";
  import PdfPage from "./PdfPage.svelte";

  const {
    file,
    name,
    onbroken,
  }: { file: Blob; name: string; onbroken: (message: string) => void } = $props();

  const ZOOM_LEVELS = [0.5, 0.75, 1, 1.5, 2, 3];
  let zoomIndex = $state(ZOOM_LEVELS.indexOf(1));
  let availableWidth = $state(0);
  let currentPage = $state(1);
  /**
   * The document. `aspectRatio` is the first page's, which the other pages have until they load.
   */
  let loaded: { pdf: PDFDocumentProxy; aspectRatio: number } | null = $state.raw(null);

  $effect(() => {
    let mounted = true;
    const task = file.arrayBuffer().then(loadPdf);
    task
      .then(async ({ promise }) => {
        const pdf = await promise;
        const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 });
        if (mounted) loaded = { pdf, aspectRatio: width / height };
      })
      .catch((error: Error) => {
        if (!mounted) return;
        const isLocked = error.name === "PasswordException";
        onbroken(isLocked ? t("pdf-locked") : t("pdf-broken", { cause: error.message }));
      });
    return () => {
      mounted = false;
      loaded = null;
      void task.then((loadingTask) => loadingTask.destroy());
    };
  });
</script>

<MediaFrame {name} bind:width={availableWidth}>
  {#if loaded && availableWidth > 0}
    {#each { length: loaded.pdf.numPages }, index (index)}
      <PdfPage
        {...loaded}
        number={index + 1}
        width={Math.floor(Math.min(availableWidth, 1000) * (ZOOM_LEVELS[zoomIndex] ?? 1))}
        oncurrent={() => (currentPage = index + 1)}
      />
    {/each}
  {/if}
  {#snippet footer()}
    <span>
      {loaded ? t("pdf-page", { number: currentPage, count: loaded.pdf.numPages }) : t("loading")}
    </span>
    <IconButton
      icon={ZoomOut}
      label={t("zoom-out")}
      disabled={zoomIndex === 0}
      onclick={() => zoomIndex--}
    />
    <IconButton
      icon={ZoomIn}
      label={t("zoom-in")}
      disabled={zoomIndex === ZOOM_LEVELS.length - 1}
      onclick={() => zoomIndex++}
    />
  {/snippet}
</MediaFrame>
