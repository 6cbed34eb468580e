import { applyDiscount } from "./discount";
import { type Region, taxRate } from "./tax";

export interface Cart {
  lines: { cents: number; count: number }[];
  region: Region;
  code?: string;
}

export function total(cart: Cart): number {
  const rate = taxRate(cart.region);
  let sum = 0;
  for (const { cents, count } of cart.lines) {
    const net = applyDiscount(cents, cart.code);
    sum += Math.round(net * (1 + rate)) * count;
  }
  return sum;
}
