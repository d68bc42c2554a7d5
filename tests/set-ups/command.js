import { spawnSync } from "node:child_process";

// A wrong fix can be a loop that never ends.
const TIMEOUT = 10 * 60_000;

/** Runs a command to its end, and throws with all that it printed unless it exits with one of the `statuses`. */
export function run(cwd, [command, ...args], statuses = [0]) {
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8", timeout: TIMEOUT });
  if (error) throw error;
  if (!statuses.includes(status)) {
    throw new Error(`${[command, ...args].join(" ")} exited with ${status}\n${stdout}${stderr}`);
  }
  return { stdout, stderr };
}
