// Reads the memory and processor time of a process and its descendants from Linux's /proc.

import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** The programs that count as the app, which leaves out agents and shells. */
const APP_PROGRAMS = /\/(sightline|floor|WebKit\w+)$/;

/** Adds `measure` up over the processes whose program matches. A process that has ended counts as 0. */
function sum(pid: number, programs: RegExp, measure: (folder: string) => number): number {
  try {
    const folder = `/proc/${pid}`;
    const children = fs
      .readdirSync(`${folder}/task`)
      .flatMap(
        (task) => fs.readFileSync(`${folder}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
      );
    const own = programs.test(fs.readlinkSync(`${folder}/exe`)) ? measure(folder) : 0;
    return children.reduce((all, child) => all + sum(Number(child), programs, measure), own);
  } catch {
    return 0;
  }
}

/** The proportional set size of a process and its descendants. */
export function mebibytes(pid: number, programs = APP_PROGRAMS): number {
  return sum(pid, programs, (folder) => {
    const rollup = fs.readFileSync(`${folder}/smaps_rollup`, "utf8");
    return Number(/^Pss: +(\d+)/m.exec(rollup)?.[1]) / 1024;
  });
}

/** The processor time that a process and its descendants have used, in steps of 10 ms. */
export function cpuMs(pid: number): number {
  return sum(pid, APP_PROGRAMS, (folder) => {
    const fields = fs.readFileSync(`${folder}/stat`, "utf8").split(") ")[1].split(" ");
    return 10 * (Number(fields[11]) + Number(fields[12]));
  });
}

/** Measures the load of each process over the same `ms`, in percent of one core. */
export async function loads(pids: number[], ms: number): Promise<number[]> {
  const before = pids.map(cpuMs);
  await sleep(ms);
  return pids.map((pid, index) => (100 * (cpuMs(pid) - before[index])) / ms);
}
