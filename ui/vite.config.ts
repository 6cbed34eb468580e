import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [svelte()],
  resolve: {
    // As each of Lucide's icons imports it.
    alias: { "../Icon.svelte": "/src/kit/Glyph.svelte" },
  },
  logLevel: "warn",
  build: {
    // The content security policy allows no data: addresses.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    // What the start needs is one script: each request costs the webview a few milliseconds.
    rolldownOptions: {
      output: { codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] } },
    },
    chunkSizeWarningLimit: 1000,
  },
});
