// Every visible word comes from the catalogues in locales/.

import { catalogue } from "./catalogue.svelte";

type Args = Record<string, string | number>;

/** The language tag for dates and numbers. */
export function locale(): string | undefined {
  return catalogue.bundle.locales[0];
}

export function t(id: string, args: Args = {}): string {
  const { bundle } = catalogue;
  const pattern = bundle.getMessage(id)?.value;
  return pattern ? bundle.formatPattern(pattern, args, []) : id;
}

export function codeOf(failure: unknown): unknown {
  return (Object(failure) as { code?: unknown }).code;
}

/** The wording of whatever a command was rejected with. */
export function describe(failure: unknown): string {
  const { code, args } = Object(failure) as { code?: unknown; args?: Args };
  return typeof code === "string"
    ? t(`error-${code}`, args)
    : t("unexpected", { cause: String(failure) });
}
