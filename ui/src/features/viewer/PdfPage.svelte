<!--
  One page of a PDF. It is drawn only while near the view, with its text laid invisibly over it for
  selecting.
-->
<script lang="ts">
  import { type PDFDocumentProxy, TextLayer } from "pdfjs-dist/legacy/build/pdf.mjs";

  interface Props {
    pdf: PDFDocumentProxy;
    number: number;
    width: number;
    aspectRatio: number;
    /** Called when the page has reached the upper part of the view. */
    oncurrent: () => void;
  }
  const { pdf, number, width, aspectRatio, oncurrent }: Props = $props();

  /** Web engines refuse much larger canvases. */
  const MAX_PIXELS = 16_000_000;
  let near = $state(false);
  let ownAspectRatio: number | undefined = $state();

  function observe(page: HTMLElement): () => void {
    const watch = (
      rootMargin: string,
      onchange: (inside: boolean) => unknown,
    ): IntersectionObserver =>
      new IntersectionObserver((changes) => onchange(changes.at(-1)?.isIntersecting ?? false), {
        root: page.parentElement,
        rootMargin,
      });
    const observers = [
      watch("100%", (inside) => (near = inside)),
      watch("-15% 0px -84%", (inside) => inside && oncurrent()),
    ];
    for (const observer of observers) observer.observe(page);
    return () => {
      for (const observer of observers) observer.disconnect();
    };
  }

  function draw(sheet: HTMLElement): () => void {
    const canvas = document.createElement("canvas");
    const textContainer = document.createElement("div");
    const targetWidth = width;
    let stop: (() => void) | null = () => {};
    async function render(): Promise<void> {
      const page = await pdf.getPage(number);
      if (!stop) return;
      const viewport = page.getViewport({
        scale: targetWidth / page.getViewport({ scale: 1 }).width,
      });
      const density = Math.min(
        devicePixelRatio,
        Math.sqrt(MAX_PIXELS / viewport.width / viewport.height),
      );
      canvas.width = viewport.width * density;
      canvas.height = viewport.height * density;
      ownAspectRatio = viewport.width / viewport.height;
      sheet.style.setProperty("--total-scale-factor", String(viewport.scale * viewport.userUnit));
      sheet.append(canvas, textContainer);
      const renderTask = page.render({
        canvas,
        viewport,
        transform: [density, 0, 0, density, 0, 0],
      });
      const textLayer = new TextLayer({
        textContentSource: page.streamTextContent(),
        container: textContainer,
        viewport,
      });
      stop = () => {
        renderTask.cancel();
        textLayer.cancel();
      };
      await Promise.all([renderTask.promise, textLayer.render()]);
    }
    render().catch((error) => {
      // Cancelling a page that is being drawn rejects too, and is no error.
      if (stop) throw error;
    });
    return () => {
      stop?.();
      stop = null;
      sheet.replaceChildren();
    };
  }
</script>

<div
  class="page selectable"
  style:width="{width}px"
  style:aspect-ratio={ownAspectRatio ?? aspectRatio}
  {@attach observe}
  {@attach near && draw}
></div>

<style>
  .page {
    --scale-round-x: 1px;
    --scale-round-y: 1px;
    position: relative;
    flex: none;
    margin-inline: auto;
    overflow: hidden;
    background: #fff;
    box-shadow: 0 0 0 1px var(--line);
  }
  /* pdf.js places each run of text, and gives its size, angle and stretch in these variables. */
  .page :global {
    > * {
      position: absolute;
      top: 0;
      left: 0;
    }
    canvas {
      width: 100%;
      height: 100%;
    }
    div {
      line-height: 1;
      transform-origin: 0 0;
    }
    [data-main-rotation="90"] {
      transform: rotate(90deg) translateY(-100%);
    }
    [data-main-rotation="180"] {
      transform: rotate(180deg) translate(-100%, -100%);
    }
    [data-main-rotation="270"] {
      transform: rotate(270deg) translateX(-100%);
    }
    :is(span, br) {
      position: absolute;
      color: transparent;
      font-size: calc(
        var(--font-height, 0px) * var(--total-scale-factor) * var(--min-font-size, 1)
      );
      white-space: pre;
      transform: rotate(var(--rotate, 0deg)) scaleX(var(--scale-x, 1))
        scale(calc(1 / var(--min-font-size, 1)));
      transform-origin: 0 0;
    }
    span::selection {
      background: rgb(11 110 117 / 30%);
      color: transparent;
    }
  }
</style>
