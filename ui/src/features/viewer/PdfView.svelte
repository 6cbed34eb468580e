<script lang="ts">
  import { ZoomIn, ZoomOut } from "@lucide/svelte";
  import type { PDFDocumentProxy } from "pdfjs-dist";
  import IconButton from "../../kit/IconButton.svelte";
  import { t } from "../../kit/words";
  import { loadPdf } from "./pdf";
  import PdfPage from "./PdfPage.svelte";
  import Stage from "./Stage.svelte";

  const { file, name, onbroken }: { file: Blob; name: string; onbroken: (why: string) => void } =
    $props();

  const ZOOMS = [0.5, 0.75, 1, 1.5, 2, 3];
  let step = $state(ZOOMS.indexOf(1));
  let room = $state(0);
  let current = $state(1);
  /** `shape` is the first page's width over its height, which the others have until they load. */
  let loaded: { pdf: PDFDocumentProxy; shape: number } | null = $state.raw(null);

  $effect(() => {
    let wanted = true;
    const task = file.arrayBuffer().then(loadPdf);
    task
      .then(async ({ promise }) => {
        const pdf = await promise;
        const { width, height } = (await pdf.getPage(1)).getViewport({ scale: 1 });
        if (wanted) loaded = { pdf, shape: width / height };
      })
      .catch(
        (error: Error) =>
          wanted &&
          onbroken(
            error.name === "PasswordException"
              ? t("pdf-locked")
              : t("pdf-broken", { cause: error.message }),
          ),
      );
    return () => {
      [wanted, loaded] = [false, null];
      void task.then((it) => it.destroy());
    };
  });
</script>

<Stage {name} bind:width={room}>
  {#if loaded && room > 0}
    {#each { length: loaded.pdf.numPages }, index (index)}
      <PdfPage
        {...loaded}
        number={index + 1}
        width={Math.floor(Math.min(room, 1000) * (ZOOMS[step] ?? 1))}
        oncurrent={() => (current = index + 1)}
      />
    {/each}
  {/if}
  {#snippet footer()}
    <span>
      {loaded ? t("pdf-page", { number: current, count: loaded.pdf.numPages }) : t("loading")}
    </span>
    <IconButton icon={ZoomOut} label={t("zoom-out")} disabled={step === 0} onclick={() => step--} />
    <IconButton
      icon={ZoomIn}
      label={t("zoom-in")}
      disabled={step === ZOOMS.length - 1}
      onclick={() => step++}
    />
  {/snippet}
</Stage>
