export type Region = "north" | "south";

export function taxRate(region: Region): number {
  return region === "north" ? 0.07 : 0.19;
}
