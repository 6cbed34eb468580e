// Measures something beside its baseline, and prints both, for the benchmarks.

type Measure = () => Promise<number>;
type Medians = [ours: number, baseline: number];

export const median = (all: number[]): number =>
  all.toSorted((a, b) => a - b)[Math.floor(all.length / 2)];

/** Runs the two measures in alternation, after one warm-up round, and returns their medians. */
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

/** Prints the sum of our medians, the sum of the baseline's, and their ratio. */
export function report(what: string, all: Medians[], target?: number, unit = "ms"): void {
  const [ours, baseline] = all.reduce((sum, pair) => [sum[0] + pair[0], sum[1] + pair[1]]);
  print(what, [ours, baseline], unit, ours / baseline, target);
}

/** Prints two processor loads and their difference, which is what the target limits. */
export function reportLoad(what: string, [ours, baseline]: Medians, target: number): void {
  print(what, [ours, baseline], "%", ours - baseline, target);
}

/** Prints two times and their difference, which is what the target limits. */
export function reportAdded(what: string, [ours, baseline]: Medians, target?: number): void {
  print(what, [ours, baseline], "ms", ours - baseline, target);
}

function print(what: string, both: Medians, unit: string, result: number, target?: number): void {
  const figures = both.map((it) => `${it.toFixed(1)} ${unit}`.padStart(12)).join("");
  const verdict = target ? `  ${target}: ${result <= target ? "met" : "MISSED"}` : "";
  process.stdout.write(`${what.padEnd(60)}${figures} ${result.toFixed(2).padStart(6)}${verdict}\n`);
}
