// A loop's position as a value, so that a frame can hold it.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, memberName, type Node } from "../../analysis/ast.ts";
import { isCaptured, referencesIn } from "../../analysis/scope.ts";
import { negated } from "../conditions.ts";
import { asIdentifier } from "../names.ts";
import { Precedence } from "../precedence.ts";
import { boilerplate, globalName } from "./boilerplate.ts";
import { collectionOf } from "./collections.ts";
import type { Enter } from "./enter.ts";
import type { Fields } from "./fields.ts";

export interface Cursor {
  /** The statements that start the loop and return the frame. */
  readonly start: () => string[];
  /** The statements that move on to the next round, and the test for there being none. */
  readonly advance: string[];
  readonly isDone: string;
  /** The statements that start a round. */
  readonly bind: string[];
  /** Puts what the loop does on an error around the driver. */
  readonly around?: (loop: string) => string[];
}

/** Only `for…of` itself treats an iterator of unknown make exactly as `for…of` does. */
const ITERATE = `function $iterate(items) {
  if (Array.isArray(items)) return items[Symbol.iterator]();
  return (function* () {
    for (const item of items) yield item;
  })();
}`;

const CLOSE = `for (const $frame of $stack.reverse()) {
  const $open«: Iterator<unknown>$orNone» = $iterator;
  try {
    $open$dot.return?.();
  } catch {
    // As in a loop, the first error wins.
  }
}
throw $error;`;

function iteratorCursor(enter: Enter, fields: Fields, { left, right }: TSESTree.ForOfStatement): Cursor | undefined {
  const { draft, helper, recursion, frame, stack } = enter;
  const { file, routine } = recursion;
  if (left.type !== AST.VariableDeclaration) return undefined;
  const iterate = file.isTypeScript ? undefined : helper.names.take("iterate");
  const symbol = `${globalName(draft, routine.node, "Symbol")}.iterator`;
  const items = /^(Chain|New)Expression$/.test(right.type)
    ? `(${draft.text(right)})`
    : draft.operand(right, Precedence.Primary);
  const first = iterate === undefined ? `${items}[${symbol}]()` : `${iterate}(${draft.operand(right)})`;
  const isBare = fields.isEmpty;
  const wish = right.type === AST.MemberExpression && !right.computed ? asIdentifier(memberName(right) ?? "") : "items";
  const iterator = isBare ? frame : fields.add(wish, first);
  const next = helper.names.take("next");
  const around = (loop: string): string[] => {
    const error = helper.names.peek("error");
    const dot = enter.leavesEarly && file.isTypeScript ? "?" : "";
    const held = isBare ? frame : `${frame}${dot}${iterator.slice(frame.length)}`;
    const close = boilerplate(draft, routine.node, CLOSE, {
      frame,
      stack,
      error,
      dot,
      iterator: held,
      open: helper.names.peek("iterator"),
      orNone: dot && " | undefined",
    });
    return [`try ${draft.block([loop])} catch (${error}) ${draft.block([close])}`];
  };
  return {
    start: () => [isBare ? draft.returning(first) : fields.create()],
    advance: [draft.statement(`const ${next} = ${iterator}.next()`)],
    isDone: `${next}.done`,
    bind: [draft.statement(`${left.kind} ${draft.text(left.declarations[0].id)} = ${next}.value`)],
    ...(collectionOf(file, right) === "unknown" && {
      around: (loop) => [...(iterate ? [boilerplate(draft, routine.node, ITERATE, { iterate })] : []), ...around(loop)],
    }),
  };
}

function counterCursor(enter: Enter, fields: Fields, loop: TSESTree.ForStatement): Cursor | undefined {
  const { draft, recursion } = enter;
  const { init, test, update } = loop;
  if (init?.type !== AST.VariableDeclaration || init.kind !== "let" || !test || !update) return undefined;
  // Each round has its own copy of a counter, and only a closure can tell.
  if (recursion.file.source.getDeclaredVariables(init).some(isCaptured)) return undefined;
  const uses = referencesIn(recursion.file, recursion.routine.node, init);
  if (init.declarations.some((declarator) => !declarator.init) || uses.some((use) => use.isWrite() && !use.init))
    return undefined;
  const hasStarted = fields.add("hasStarted", "false");
  const declarators = init.declarations.map((declarator) => draft.statement(`const ${draft.text(declarator)}`));
  return {
    start: () => [...declarators, fields.create()],
    advance: [draft.when(hasStarted, [draft.evaluating(update)]), draft.statement(`${hasStarted} = true`)],
    isDone: negated(draft, test),
    bind: [],
  };
}

/** The parts of a loop that run in its rounds, and not when it starts. */
export function repeatedParts(loop: TSESTree.ForOfStatement | TSESTree.ForStatement): Node[] {
  return (loop.type === AST.ForStatement ? [loop.test, loop.update, loop.body] : [loop.left, loop.body]).filter(
    (part) => part !== null,
  );
}

export function cursorOf(
  enter: Enter,
  fields: Fields,
  loop: TSESTree.ForOfStatement | TSESTree.ForStatement,
): Cursor | undefined {
  return loop.type === AST.ForOfStatement ? iteratorCursor(enter, fields, loop) : counterCursor(enter, fields, loop);
}
