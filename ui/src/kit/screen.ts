import { MediaQuery } from "svelte/reactivity";

/** One pane with a bottom bar, and menus as sheets. */
export const narrow = new MediaQuery("(max-width: 719px)");
/** Any pointer counts, because a touchscreen laptop also has a fine one. */
export const coarse = new MediaQuery("(any-pointer: coarse)");
export const systemDark = new MediaQuery("(prefers-color-scheme: dark)");
