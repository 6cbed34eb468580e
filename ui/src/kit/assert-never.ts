// Makes a `switch` exhaustive.

/** Call this in the `default` case. A case that is missing then fails the type check. */
export function assertNever(value: never): never {
  throw new Error(`Unhandled case: ${(value as { type?: string }).type}`);
}
