// A measurement beside its baseline, for the benchmarks.

const ROUNDS = 9;

type Measure = () => Promise<number>;
type Medians = [ours: number, baseline: number];

/** The two take turns, after one round that isn't counted. */
export async function race(ours: Measure, baseline: Measure): Promise<Medians> {
  const rounds: Medians[] = [];
  for (let round = 0; round <= ROUNDS; round++) rounds.push([await ours(), await baseline()]);
  const median = (side: 0 | 1) =>
    rounds
      .slice(1)
      .map((it) => it[side])
      .sort((a, b) => a - b)[(ROUNDS - 1) / 2];
  return [median(0), median(1)];
}

/** Several are added up. */
export function report(what: string, all: Medians[], target?: number): void {
  const [ours, baseline] = all.reduce((sum, it) => [sum[0] + it[0], sum[1] + it[1]]);
  const times = [ours, baseline].map((it) => `${it.toFixed(1)} ms`.padStart(10)).join("");
  const verdict = target ? `  ${target}: ${ours / baseline <= target ? "met" : "MISSED"}` : "";
  process.stdout.write(
    `${what.padEnd(44)}${times} ${(ours / baseline).toFixed(2).padStart(6)}${verdict}\n`,
  );
}
