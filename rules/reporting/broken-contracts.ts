// The `@tailrec` tags that do not hold. The linter reports them, and the build stops at them.
import type { File } from "../analysis/file.ts";
import { contractsIn, isOverridable } from "../analysis/recursion/contracts.ts";
import type { Recursion } from "../analysis/recursion/recursion.ts";
import { brokenTypeContracts } from "../analysis/recursive-types/contracts.ts";
import type { Node } from "../analysis/syntax/ast.ts";
import { describeWork } from "./pending-work.ts";

export const contractMessages = {
  notRecursive: "`{{name}}` is tagged `@tailrec`, but it makes no direct call to itself on its own stack.",
  notRecursiveType: "`{{name}}` is tagged `@tailrec`, but it is not recursive.",
  notTail: "`{{name}}` is tagged `@tailrec`, but its call on line {{line}} is not in tail position: {{work}}.{{note}}",
  notTailType: "`{{name}}` is tagged `@tailrec`, but it refers to itself outside tail position.",
  overridable:
    "`{{name}}` is tagged `@tailrec`, but a subclass can override the method that it calls on line {{line}}.",
};

interface BrokenContract {
  readonly node: Node;
  readonly messageId: keyof typeof contractMessages;
  readonly data: Readonly<Record<string, number | string>>;
  /** The recursion that leaves work pending. */
  readonly recursion?: Recursion;
}

export function* brokenContractsIn(file: File): Generator<BrokenContract> {
  for (const { routine, recursions } of contractsIn(file)) {
    const { nameNode: node, name } = routine;
    if (recursions.length === 0) yield { node, messageId: "notRecursive", data: { name: name || "function" } };
    const [broken] = recursions
      .filter(({ shape }) => shape !== "endless")
      .flatMap((recursion) => recursion.calls.map((call) => ({ recursion, call })))
      .filter(({ recursion, call }) => call.pending ?? isOverridable(recursion, call))
      .sort((a, b) => Number(!a.call.pending) - Number(!b.call.pending));
    if (!broken) continue;
    const { recursion, call } = broken;
    const line = call.node.loc.start.line;
    if (call.pending) {
      const work = describeWork(file, call.pending, call.node);
      yield { node, messageId: "notTail", data: { name, line, work }, recursion };
    } else yield { node, messageId: "overridable", data: { name, line } };
  }
  for (const { alias, problem } of brokenTypeContracts(file)) {
    const messageId = problem === "notTail" ? "notTailType" : "notRecursiveType";
    yield { node: alias.id, messageId, data: { name: alias.id.name } };
  }
}
