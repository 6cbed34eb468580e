// Looks up visible text, errors included, in the Fluent catalogues under `locales/`.

import { catalogue } from "./catalogue.svelte";

type Args = Record<string, string | number>;

/** Returns the language tag for dates and numbers. */
export function locale(): string | undefined {
  return catalogue.bundle.locales[0];
}

/** Formats the message `id` in the current language. */
export function t(id: string, args: Args = {}): string {
  const { bundle } = catalogue;
  const pattern = bundle.getMessage(id)?.value;
  return pattern ? bundle.formatPattern(pattern, args, []) : id;
}

/** Returns the code of an error from the core, or undefined for any other error. */
export function errorCode(error: unknown): unknown {
  return (Object(error) as { code?: unknown }).code;
}

/** Words whatever a command was rejected with. */
export function errorMessage(error: unknown): string {
  const { code, args } = Object(error) as { code?: unknown; args?: Args };
  return typeof code === "string"
    ? t(`error-${code}`, args)
    : t("unexpected", { cause: String(error) });
}
