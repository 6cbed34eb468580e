// Starts a program that can't watch any folder, as on a machine whose inotify limit is used up.

import { spawnSync } from "node:child_process";

/** Finds a command prefix that sets the limit to 0 in a user namespace, not on the machine. */
function findLauncher(): string[] | undefined {
  const unshare = spawnSync("which", ["unshare"], { encoding: "utf8" }).stdout?.trim();
  if (process.platform !== "linux" || !unshare) return undefined;
  const script = 'echo 0 > /proc/sys/user/max_inotify_instances && exec "$@"';
  const args = ["--user", "--map-root-user", "/bin/sh", "-c", script, "sh"];
  return spawnSync(unshare, [...args, "true"]).status === 0 ? [unshare, ...args] : undefined;
}

/** A value for `Scratch.launcher`, or undefined where no user namespace can be made. */
export const WITHOUT_INOTIFY: string[] | undefined = findLauncher();
