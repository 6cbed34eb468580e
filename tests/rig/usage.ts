// What a process and those below it cost, from Linux's /proc.

import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Neither an agent nor a shell. */
const OURS = /\/(sightline|floor|WebKit\w+)$/;

/** Adds `measure` up over the processes whose program matches. One that ends meanwhile is 0. */
function sum(pid: number, programs: RegExp, measure: (folder: string) => number): number {
  try {
    const folder = `/proc/${pid}`;
    const children = fs
      .readdirSync(`${folder}/task`)
      .flatMap(
        (it) => fs.readFileSync(`${folder}/task/${it}/children`, "utf8").match(/\d+/g) ?? [],
      );
    const own = programs.test(fs.readlinkSync(`${folder}/exe`)) ? measure(folder) : 0;
    return children.reduce((all, child) => all + sum(Number(child), programs, measure), own);
  } catch {
    return 0;
  }
}

/** The proportional set size. */
export function mebibytes(pid: number, programs = OURS): number {
  return sum(pid, programs, (folder) => {
    const rollup = fs.readFileSync(`${folder}/smaps_rollup`, "utf8");
    return Number(/^Pss: +(\d+)/m.exec(rollup)?.[1]) / 1024;
  });
}

/** The processor's time so far, in steps of 10 ms. */
export function cpuMs(pid: number): number {
  return sum(pid, OURS, (folder) => {
    const fields = fs.readFileSync(`${folder}/stat`, "utf8").split(") ")[1].split(" ");
    return 10 * (Number(fields[11]) + Number(fields[12]));
  });
}

/** In percent of one core, for each, over the same time. */
export async function loads(pids: number[], ms: number): Promise<number[]> {
  const before = pids.map(cpuMs);
  await sleep(ms);
  return pids.map((pid, index) => (100 * (cpuMs(pid) - before[index])) / ms);
}
