import type { Group } from "../analysis/recursion/cycles/groups.ts";

/** Whether the group cannot get deep, and the settings leave such recursion alone. */
export function isSpared(_group: Group): boolean {
  return false;
}

/** The sentence that ends a message about a group whose `@bounded` tag does not count. */
export function boundNote(_group: Group): string {
  return "";
}
