// Looks up visible text, errors included, in the Fluent catalogues under `locales/`.

import { catalogue } from "./catalogue.svelte";

type Args = Record<string, string | number>;

/** A message of the catalogue with its arguments, as the host sends one. */
interface Phrase {
  id: string;
  args: Args;
}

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

/** Returns the code of an error from the host, or undefined for any other error. */
export function errorCode(error: unknown): unknown {
  return (Object(error) as { code?: unknown }).code;
}

/** Words whatever a command was rejected with. */
export function errorMessage(error: unknown): string {
  const { code, args = {} } = Object(error) as {
    code?: unknown;
    args?: Record<string, string | number | Phrase>;
  };
  if (typeof code !== "string") return t("unexpected", { cause: String(error) });
  const worded = Object.entries(args).map(([name, value]) => [
    name,
    typeof value === "object" ? phraseText(value) : value,
  ]);
  return t(`error-${code}`, Object.fromEntries(worded));
}

/** Words a phrase in the current language. */
export function phraseText({ id, args }: Phrase): string {
  return t(id, args);
}
