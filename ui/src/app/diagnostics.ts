// The facts for a bug report: the core's, and what only the window knows.

import { type About, call } from "../ipc";
import { notify } from "../kit/toasts.svelte";
import { t } from "../kit/words";

export function diagnosticsOf({ diagnostics }: About): string {
  const screen = `${innerWidth}x${innerHeight} at ${devicePixelRatio}x`;
  return `${diagnostics}\n${navigator.userAgent}\n${screen}\n`;
}

export async function copyDiagnostics(): Promise<void> {
  // WebKit takes a write only during the click or key that asked for it, so the text is promised.
  const type = "text/plain";
  const text = call("app.about", {}).then((about) => new Blob([diagnosticsOf(about)], { type }));
  await navigator.clipboard.write([new ClipboardItem({ [type]: text })]);
  notify(t("copied"));
}
