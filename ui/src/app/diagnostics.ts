// The facts for a bug report: the host's, and what only the window knows.

import { type About, call } from "../ipc";
import { t } from "../kit/i18n";
import { notify } from "../kit/toasts.svelte";

export function diagnosticsOf({ diagnostics }: About): string {
  const screen = `${innerWidth}x${innerHeight} at ${devicePixelRatio}x`;
  return `${diagnostics}\n${navigator.userAgent}\n${screen}\n`;
}

export async function copyDiagnostics(): Promise<void> {
  // WebKit allows a clipboard write only during the click or key press, so the text goes as a
  // promise.
  const type = "text/plain";
  const text = call("app.about", {}).then((about) => new Blob([diagnosticsOf(about)], { type }));
  await navigator.clipboard.write([new ClipboardItem({ [type]: text })]);
  notify(t("copied"));
}
