// Makes the text that the user selected in a rendered page or a PDF the open file's passage.

import type { Attachment } from "svelte/attachments";
import { dependOn } from "../../kit/depend-on";
import { keepSelection } from "../../kit/keep-selection";
import type { OpenFile } from "../../model/files/open-file.svelte";

export function keepPassage(file: OpenFile): Attachment<HTMLElement> {
  return (element) => {
    // A passage is dropped when the file changes, because it may be gone from the screen.
    dependOn(file.disk);
    return keepSelection(element, (text) => (file.passage = text ? { text: () => text } : null));
  };
}
