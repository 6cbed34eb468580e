// The type of an icon.

import type { Component } from "svelte";

/** One of Lucide's icons. `Glyph.svelte` draws it, and supports no other property. */
export type Icon = Component<{ color?: string }>;
