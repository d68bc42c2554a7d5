import { declaredBound, isBounded } from "../analysis/recursion/bounds/bounds.ts";
import type { Group } from "../analysis/recursion/cycles/groups.ts";

/** Whether the group cannot get deep, and the settings leave such recursion alone. */
export function isSpared(group: Group): boolean {
  return !group.file.settings.reportBounded && isBounded(group);
}

/** The sentence that ends a message about a group whose `@bounded` tag does not count. */
export function boundNote({ file, edges }: Group): string {
  if (file.settings.reportBounded) return "";
  const bare = edges.find(({ from }) => declaredBound(file, from) === "");
  if (bare) return ` The \`@bounded\` tag of \`${bare.from.name}\` does not count until a reason follows it.`;
  const tagged = edges.find(({ from }) => declaredBound(file, from));
  return tagged ? ` \`${tagged.from.name}\` is tagged \`@bounded\`, but not every cycle passes it.` : "";
}
