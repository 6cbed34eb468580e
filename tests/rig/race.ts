// A measurement beside its baseline, for the benchmarks.

type Measure = () => Promise<number>;
type Medians = [ours: number, baseline: number];

export const median = (all: number[]): number => all.toSorted((a, b) => a - b)[all.length >> 1];

/** The two take turns, after one round that isn't counted. */
export async function race(ours: Measure, baseline: Measure, count = 9): Promise<Medians> {
  const rounds: Medians[] = [];
  for (let round = 0; round <= count; round++) rounds.push([await ours(), await baseline()]);
  return [median(rounds.slice(1).map((it) => it[0])), median(rounds.slice(1).map((it) => it[1]))];
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Several are added up. */
export function report(what: string, all: Medians[], target?: number, unit = "ms"): void {
  const [ours, baseline] = all.reduce((sum, it) => [sum[0] + it[0], sum[1] + it[1]]);
  print(what, [ours, baseline], unit, ours / baseline, target);
}

/** For shares of a core, where the target is a difference. */
export function reportLoad(what: string, [ours, baseline]: Medians, target: number): void {
  print(what, [ours, baseline], "%", ours - baseline, target);
}

function print(what: string, both: Medians, unit: string, result: number, target?: number): void {
  const figures = both.map((it) => `${it.toFixed(1)} ${unit}`.padStart(12)).join("");
  const verdict = target ? `  ${target}: ${result <= target ? "met" : "MISSED"}` : "";
  process.stdout.write(`${what.padEnd(60)}${figures} ${result.toFixed(2).padStart(6)}${verdict}\n`);
}
