// Keeps what the user selected in a rendered page or a PDF. The window has one selection, and the
// composer takes it along with the focus.

import type { Attachment } from "svelte/attachments";
import { handleKey } from "../../kit/keys";
import type { Document } from "../../model/files/document.svelte";

export function keepPassage(file: Document): Attachment<HTMLElement> {
  return (element) => {
    // A passage from before the file changed is no longer on screen.
    void file.disk;

    function keep(text: string, range?: Range): void {
      file.passage = text ? { text: () => text } : null;
      // Older web engines can't go on showing it. The eye's preview still does.
      if (text && range && CSS.highlights) CSS.highlights.set("passage", new Highlight(range));
      else CSS.highlights?.delete("passage");
    }

    function onselectionchange(): void {
      const selection = getSelection();
      const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
      if (!range || !element.contains(range.startContainer)) return;
      // A triple click on the last paragraph ends outside, in whatever follows.
      keep(String(selection).trimEnd(), range.cloneRange());
    }

    const listening = new AbortController();
    const options = { signal: listening.signal };
    const selectAll = (): unknown => getSelection()?.selectAllChildren(element);
    document.addEventListener("selectionchange", onselectionchange, options);
    element.addEventListener(
      "keydown",
      (event) => handleKey(event, { "Mod+a": selectAll }),
      options,
    );
    element.addEventListener("click", () => String(getSelection()) || keep(""), options);
    return () => {
      listening.abort();
      keep("");
    };
  };
}
