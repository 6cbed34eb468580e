export function applyDiscount(cents: number, code?: string): number {
  return code === "WELCOME" ? cents * 0.9 : cents;
}
