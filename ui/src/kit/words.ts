// Every visible word comes from the catalogues in locales/.

import { FluentBundle, FluentResource } from "@fluent/bundle";
import errors from "../../../locales/en-US/errors.ftl?raw";
import risk from "../../../locales/en-US/risk.ftl?raw";
import ui from "../../../locales/en-US/ui.ftl?raw";

export const locale = "en-US";

type Args = Record<string, string | number>;

// Isolation marks would end up in accessible names and in copied paths.
const bundle = new FluentBundle(locale, { useIsolating: false });
for (const source of [ui, errors, risk]) bundle.addResource(new FluentResource(source));

export function t(id: string, args: Args = {}): string {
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
