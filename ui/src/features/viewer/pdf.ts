// Sets up pdf.js to need nothing but the app's own files. A document's scripts never run.

import {
  getDocument,
  GlobalWorkerOptions,
  type PDFDocumentLoadingTask,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import worker from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";

GlobalWorkerOptions.workerSrc = worker;

/**
 * The URLs of the character maps, standard fonts and image decoders, which are fetched on demand.
 */
const DATA_FILES = Object.entries(
  import.meta.glob<string>(
    "../../../../node_modules/pdfjs-dist/{cmaps/*.bcmap,standard_fonts/*.{pfb,ttf},wasm/{jbig2,openjpeg}.wasm}",
    { query: "?url", import: "default", eager: true, exhaustive: true },
  ),
);

class BinaryDataFactory {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const url = DATA_FILES.find(([source]) => source.endsWith(`/${filename}`))?.[1];
    if (!url) throw new Error(filename);
    return new Uint8Array(await (await fetch(url)).arrayBuffer());
  }
}

export function loadPdf(data: ArrayBuffer): PDFDocumentLoadingTask {
  return getDocument({
    data,
    BinaryDataFactory,
    useWorkerFetch: false,
    useSystemFonts: false,
    verbosity: 0,
  });
}
