// Keeps the text that the user selected in a rendered page or a PDF. The window has only one
// selection, which moves to the composer with the focus.

import type { Attachment } from "svelte/attachments";
import { dependOn } from "../../kit/depend-on";
import { handleKey } from "../../kit/keys";
import type { OpenFile } from "../../model/files/open-file.svelte";

export function keepPassage(file: OpenFile): Attachment<HTMLElement> {
  return (element) => {
    // A passage is dropped when the file changes, because it may be gone from the screen.
    dependOn(file.disk);

    function setPassage(text: string, range?: Range): void {
      file.passage = text ? { text: () => text } : null;
      // Older web engines can't go on highlighting the passage. The shared view's preview still
      // shows it.
      if (text && range && CSS.highlights) CSS.highlights.set("passage", new Highlight(range));
      else CSS.highlights?.delete("passage");
    }

    function onselectionchange(): void {
      const selection = getSelection();
      const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
      if (!range || !element.contains(range.startContainer)) return;
      // A triple click on the last paragraph ends outside, in whatever follows.
      setPassage(String(selection).trimEnd(), range.cloneRange());
    }

    const listeners = new AbortController();
    const options = { signal: listeners.signal };
    const selectAll = (): unknown => getSelection()?.selectAllChildren(element);
    document.addEventListener("selectionchange", onselectionchange, options);
    element.addEventListener(
      "keydown",
      (event) => handleKey(event, { "Mod+a": selectAll }),
      options,
    );
    const clearIfDeselected = (): void => {
      if (String(getSelection()) === "") setPassage("");
    };
    element.addEventListener("click", clearIfDeselected, options);
    return () => {
      listeners.abort();
      setPassage("");
    };
  };
}
