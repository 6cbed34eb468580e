// Attachments that scroll an element.

/** Scrolls the element's container just far enough to show the element. */
export function scrollIntoView(element: Element): void {
  element.scrollIntoView({ block: "nearest" });
}

export function scrollToBottom(element: Element): void {
  element.scrollTop = element.scrollHeight;
}
