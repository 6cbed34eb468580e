import { call } from "../ipc";
import { ask } from "../kit/question.svelte";
import { t } from "../kit/words";

/** Opens a link in the browser, showing its address first unless its words already do. */
export async function followLink(address: string, words: string): Promise<void> {
  const shown = address === words || address === `${words}/`;
  if (shown || (await ask({ title: t("link-title"), detail: address, yes: t("link-open") }))) {
    await call("open_link", { address });
  }
}
