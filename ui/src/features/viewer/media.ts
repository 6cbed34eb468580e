import type { Content } from "../../ipc";

export function isSvg(path: string): boolean {
  return /\.svg$/i.test(path);
}

export function blobOf({ base64, mime }: Extract<Content, { type: "media" }>): Blob {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return new Blob([bytes], { type: mime });
}
