// The sizes, sample text and WebKit renderers that the benchmarks share.

import fs from "node:fs";
import type { SeededThread } from "./history";
import { Scratch } from "./scratch";

export const LINUX = process.env.SIGHTLINE_BENCH_TREE as string;
/** The workload's size, as a multiple of the usual one. */
export const SCALE = Number(process.env.SIGHTLINE_BENCH_SCALE ?? 1);
export const FRAME_MS = 1000 / 60;
export const RENDERERS = ["no DMA-BUF", "DMA-BUF"];
export const UNHURRIED = { timeout: 3_600_000 };

export function scratchFor(renderer: string): Scratch {
  const scratch = new Scratch();
  if (renderer !== "DMA-BUF") scratch.env.WEBKIT_DISABLE_DMABUF_RENDERER = "1";
  return scratch;
}

/** Real prose in several languages: the paragraphs of Linux's documentation. */
export const paragraphs = fs
  .globSync(`${LINUX}/Documentation/**/*.rst`)
  .sort()
  .flatMap((file) => fs.readFileSync(file, "utf8").split(/\n\s*\n/))
  .filter((text) => text.length > 40 && text.length < 2000);

/** Makes a thread of `length` paragraphs. Threads with the same `end` have the same last screenful. */
export function thread(title: string, length: number, end = 20_000): SeededThread {
  const paragraph = (index: number) =>
    paragraphs.at((end - length + index) % paragraphs.length) as string;
  const messages = Array.from({ length }, (_, index) => paragraph(index));
  return { title, messages: messages.with(-1, `The end of ${title}`) };
}

export function tabs(count: number): SeededThread[] {
  return Array.from({ length: count }, (_, index) => thread(`Tab ${index}`, 200));
}

/** Helper functions for scripts that run in the page. `painted` doesn't wait for compositing. */
export const IN_PAGE = `
  const call = (name, args) => __TAURI_INTERNALS__.invoke("call", { name, args });
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const rest = async (frames) => { while (frames--) await painted(); };
  const shown = (text) => [...document.querySelectorAll("article")].some((entry) => entry.textContent.includes(text) && !entry.closest("[inert]") && getComputedStyle(entry).visibility === "visible");`;
