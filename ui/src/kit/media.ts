// The media queries that the layout depends on.

import { MediaQuery } from "svelte/reactivity";

/** Matches the narrow layout, which has one pane with a bottom bar, and menus as sheets. */
export const narrow = new MediaQuery("(max-width: 719px)");
/** Matches if any pointer is coarse, because a touchscreen laptop also has a fine one. */
export const coarsePointer = new MediaQuery("(any-pointer: coarse)");
export const systemDark = new MediaQuery("(prefers-color-scheme: dark)");
