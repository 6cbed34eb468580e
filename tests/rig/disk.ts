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
  static readonly isSupported: boolean = spawnSync("unshare", [...UNSHARE, "true"]).status === 0;

  private constructor(
    readonly scratch: Scratch,
    readonly folder: string,
    /** The path by which the test reaches the disk from outside the namespace. */
    readonly path: string,
  ) {}

  /** Mounts a disk over `folder`, and copies the folder's contents onto it. */
  static async mountOver(scratch: Scratch, folder: string): Promise<Disk> {
    const script = 'mount -t tmpfs -o size=16m scratch "$0" && echo && exec cat';
    const holder = spawn("unshare", [...UNSHARE, "sh", "-c", script, folder]);
    onTestFinished(() => {
      holder.stdin.end();
    });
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

  /** Makes the disk read-only or writable. No file on the disk may be open for writing. */
  remount(mode: "ro" | "rw"): void {
    this.#runInNamespace("mount", "-o", `remount,bind,${mode}`, this.folder);
  }

  #runInNamespace(...command: string[]): void {
    const [program, ...args] = [...this.scratch.launcher, ...command];
    execFileSync(program, args);
  }
}
