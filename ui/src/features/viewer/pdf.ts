// pdf.js, set up to need nothing but the app's own files. A document's scripts never run.

import {
  getDocument,
  GlobalWorkerOptions,
  type PDFDocumentLoadingTask,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import worker from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";

GlobalWorkerOptions.workerSrc = worker;

/** Character maps, the standard fonts and image decoders. Each is fetched if a document needs it. */
const DATA = Object.entries(
  import.meta.glob<string>(
    "../../../../node_modules/pdfjs-dist/{cmaps/*.bcmap,standard_fonts/*.{pfb,ttf},wasm/{jbig2,openjpeg}.wasm}",
    { query: "?url", import: "default", eager: true, exhaustive: true },
  ),
);

class BinaryDataFactory {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const address = DATA.find(([source]) => source.endsWith(`/${filename}`))?.[1];
    if (!address) throw new Error(filename);
    return new Uint8Array(await (await fetch(address)).arrayBuffer());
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
