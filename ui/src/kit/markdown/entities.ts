// Decodes HTML entities.

/** Turns `&amp;` into `&`. Only a lone entity ever reaches the HTML parser, so no markup can. */
export function decodeEntities(text: string): string {
  return text.replace(
    /&#?\w{1,32};/g,
    (entity) => new DOMParser().parseFromString(`<i>${entity}</i>`, "text/html").body.textContent,
  );
}
