// Keeps the text that the user selected in an element. The window has only one selection, which
// moves to the composer with the focus.

import { handleKey } from "./keys";

/**
 * Calls `onchange` with the selected text, and with "" once there is none, until the returned
 * function is called. The text stays marked by `::highlight(passage)`.
 */
export function keepSelection(
  element: HTMLElement,
  onchange: (text: string) => void,
  textOf: (range: Range) => string = () => String(getSelection()),
): () => void {
  function setPassage(text: string, range?: Range): void {
    onchange(text);
    // Older web engines can't go on highlighting the passage. The shared view's preview still
    // shows it.
    if (text && range && CSS.highlights) CSS.highlights.set("passage", new Highlight(range));
    else CSS.highlights?.delete("passage");
  }

  function onselectionchange(): void {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : undefined;
    if (!range || !element.contains(range.startContainer)) return;
    // A triple click on the last paragraph ends outside, in whatever follows.
    if (!element.contains(range.endContainer)) range.setEnd(element, element.childNodes.length);
    setPassage(textOf(range).trimEnd(), range);
  }

  const listeners = new AbortController();
  const options = { signal: listeners.signal };
  const selectAll = (): unknown => getSelection()?.selectAllChildren(element);
  document.addEventListener("selectionchange", onselectionchange, options);
  element.addEventListener("keydown", (event) => handleKey(event, { "Mod+a": selectAll }), options);
  const clearIfDeselected = (): void => {
    if (String(getSelection()) === "") setPassage("");
  };
  element.addEventListener("click", clearIfDeselected, options);
  return () => {
    listeners.abort();
    setPassage("");
  };
}
