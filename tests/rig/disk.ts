// A small disk that can be filled or made read-only. It is mounted in a namespace of its own, which
// only the app joins, so that the machine never sees it.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { onTestFinished } from "vitest";
import type { Scratch } from "./scratch";

const AS_ROOT = process.getuid?.() === 0;
const UNSHARE = AS_ROOT ? ["--mount"] : ["--mount", "--map-root-user"];

export class Disk {
  static readonly possible: boolean = spawnSync("unshare", [...UNSHARE, "true"]).status === 0;

  private constructor(
    readonly scratch: Scratch,
    readonly folder: string,
    /** The way there from outside the namespace. */
    readonly path: string,
  ) {}

  /** It takes the place of `folder`, with what that holds. */
  static async at(scratch: Scratch, folder: string): Promise<Disk> {
    const script = 'mount -t tmpfs -o size=16m scratch "$0" && echo && exec cat';
    const holder = spawn("unshare", [...UNSHARE, "sh", "-c", script, folder]);
    onTestFinished(() => void holder.stdin.end());
    await once(holder.stdout, "data");
    const nsenter = execFileSync("which", ["nsenter"], { encoding: "utf8" }).trim();
    const user = AS_ROOT ? [] : ["--user", "--preserve-credentials"];
    scratch.launcher = [nsenter, `--target=${holder.pid}`, "--mount", ...user];
    const disk = new Disk(scratch, folder, `/proc/${holder.pid}/root${folder}`);
    execFileSync("cp", ["-R", `${folder}/.`, disk.path]);
    return disk;
  }

  fill(): void {
    const { bavail, bsize } = fs.statfsSync(this.path);
    fs.appendFileSync(`${this.path}/ballast`, Buffer.alloc(bavail * bsize));
  }

  free(): void {
    fs.rmSync(`${this.path}/ballast`);
  }

  /** No file on it may be open for writing. */
  remount(mode: "ro" | "rw"): void {
    this.#inside("mount", "-o", `remount,bind,${mode}`, this.folder);
  }

  #inside(...command: string[]): void {
    const [program, ...args] = [...this.scratch.launcher, ...command];
    execFileSync(program, args);
  }
}
