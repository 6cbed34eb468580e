import type { Component } from "svelte";

/** One of Lucide's. `Glyph.svelte` draws it, and knows no other property. */
export type Icon = Component<{ color?: string }>;
