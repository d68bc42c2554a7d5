// A loop's position as a value, so that a frame can hold it. An index is much faster than a stored iterator.
import type { TSESTree } from "@typescript-eslint/utils";
import { AST, memberName, type Node } from "../../analysis/ast.ts";
import { isCaptured, isReassigned, referencesIn } from "../../analysis/scope.ts";
import { negated } from "../conditions.ts";
import { asIdentifier } from "../names.ts";
import { Precedence } from "../precedence.ts";
import { boilerplate, globalName } from "./boilerplate.ts";
import { collectionOf } from "./collections.ts";
import type { Driver, DriverParts } from "./driver.ts";
import type { Fields } from "./fields.ts";
import type { Rounds } from "./rounds.ts";

interface Cursor extends DriverParts {
  /** The statements that start the loop and return the frame. */
  readonly start: string[];
  /** The statements that move on to the next round, and the test for there being none. */
  readonly advance: string[];
  readonly isDone: string;
  /** The statements that start a round. */
  readonly bind: string[];
}

/** Gives the statements that start a round with this item. */
type Binder = (item: string) => string[];

/** A plain `list[index]` does not compile under `noUncheckedIndexedAccess`. */
const ITEM_AT =
  "const $name = <List extends readonly unknown[]>(list: List, index: number): List[number] => list[index];";

/** Only `for…of` itself treats an iterator of unknown make exactly as `for…of` does. */
const CURSOR_OVER = `function $name(items) {
  const isPlain = Array.isArray(items) && items[Symbol.iterator] === Array.prototype.values;
  return { items, index: 0, iterator: isPlain ? undefined : $each(items) };
}
function* $each(items) {
  for (const item of items) yield item;
}`;

const CLOSING = `try $loop catch ($error) {
  for (const $frame of $stack.reverse()) {
    const $open«: Iterator<unknown>$orNone» = $iterator;
    try {
      $open$close;
    } catch {
      // As in a loop, the first error wins.
    }
  }
  throw $error;
}`;

function closing(
  { draft, helper, recursion, frame, stack }: Driver,
  values: Record<string, string>,
): (loop: string) => string {
  const names = { frame, stack, error: helper.names.peek("error"), open: helper.names.peek("iterator") };
  return (loop) =>
    boilerplate(draft, recursion.routine.node, CLOSING, { ...names, ...values, loop: draft.block([loop]) });
}

function nameOf(items: Node): string {
  return items.type === AST.MemberExpression && !items.computed ? asIdentifier(memberName(items) ?? "") : "items";
}

/** `forEach` keeps to the length at its start and skips holes, and `for…of` does neither. */
function arrayCursor(driver: Driver, fields: Fields, items: Node, bind: Binder, isForEach: boolean): Cursor {
  const { draft, helper, recursion } = driver;
  const name = helper.names.take("itemAt");
  const kept = isForEach ? helper.names.take(nameOf(items), "items") : undefined;
  const list = fields.add(nameOf(items), kept ?? draft.operand(items));
  const length = kept === undefined ? `${list}.length` : fields.add("length", `${kept}.length`);
  const index = fields.add("index", "0");
  const skipHoles = `while (${index} < ${length} && !(${index} in ${list})) ${draft.statement(`${index}++`)}`;
  return {
    helpers: [boilerplate(draft, recursion.routine.node, ITEM_AT, { name })],
    start: [
      ...(kept === undefined ? [] : [draft.statement(`const ${kept} = ${draft.operand(items)}`)]),
      fields.create(),
    ],
    advance: isForEach ? [skipHoles] : [],
    isDone: `${index} >= ${length}`,
    bind: bind(`${name}(${list}, ${index}++)`),
  };
}

/** Adds a field, or lets the value be the whole frame if there is no other. Gives its code, and the frame's `return`. */
function hold({ draft, frame }: Driver, fields: Fields, wish: string, value: string): [string, string] {
  return fields.isEmpty ? [frame, draft.returning(value)] : [fields.add(wish, value), fields.create()];
}

/** For TypeScript, where declared types vouch for the iterator. */
function iteratorCursor(driver: Driver, fields: Fields, items: Node, bind: Binder): Cursor {
  const { draft, helper, recursion, frame, leavesEarly } = driver;
  const owner = /^(Chain|New)Expression$/.test(items.type)
    ? `(${draft.text(items)})`
    : draft.operand(items, Precedence.Primary);
  const symbol = globalName(draft, recursion.routine.node, "Symbol");
  const [iterator, create] = hold(driver, fields, nameOf(items), `${owner}[${symbol}.iterator]()`);
  const next = helper.names.take("next");
  const values = leavesEarly
    ? { iterator: iterator.replace(`${frame}.`, `${frame}?.`), orNone: " | undefined", close: "?.return?.()" }
    : { iterator, orNone: "", close: ".return?.()" };
  return {
    start: [create],
    advance: [draft.statement(`const ${next} = ${iterator}.next()`)],
    isDone: `${next}.done`,
    bind: bind(`${next}.value`),
    ...(collectionOf(draft.file, items) === "unknown" && { around: closing(driver, values) }),
  };
}

/** For JavaScript, where only a test at run time tells an array from another iterable. */
function eitherCursor(driver: Driver, fields: Fields, items: Node, bind: Binder): Cursor {
  const { draft, helper, recursion } = driver;
  const { names } = helper;
  const [name, each, next] = [names.take("cursorOver"), names.take("each"), names.take("next")];
  const [cursor, create] = hold(driver, fields, nameOf(items), `${name}(${draft.operand(items)})`);
  return {
    helpers: [boilerplate(draft, recursion.routine.node, CURSOR_OVER, { name, each })],
    start: [create],
    advance: [draft.statement(`const ${next} = ${cursor}.iterator?.next()`)],
    isDone: `${next} ? ${next}.done : ${cursor}.index >= ${cursor}.items.length`,
    bind: bind(`${next} ? ${next}.value : ${cursor}.items[${cursor}.index++]`),
    around: closing(driver, { iterator: `${cursor}.iterator`, close: "?.return()" }),
  };
}

function counterCursor({ draft, recursion }: Driver, fields: Fields, loop: TSESTree.ForStatement): Cursor | undefined {
  const { file, routine } = recursion;
  const { init, test, update } = loop;
  if (init?.type !== AST.VariableDeclaration || !test || !update) return undefined;
  // Each round has its own copy of a counter, and only a closure can tell.
  if (file.source.getDeclaredVariables(init).some(isCaptured)) return undefined;
  const isConstantAtStart =
    init.declarations.every((declarator) => declarator.init) &&
    referencesIn(file, routine.node, init).every((use) => use.init === true || !use.isWrite());
  if (!isConstantAtStart) return undefined;
  const hasStarted = fields.add("hasStarted", "false");
  return {
    start: [
      ...init.declarations.map((declarator) => draft.statement(`const ${draft.text(declarator)}`)),
      fields.create(),
    ],
    advance: [draft.when(hasStarted, [draft.evaluating(update)]), draft.statement(`${hasStarted} = true`)],
    isDone: negated(draft, test),
    bind: [],
  };
}

/** Call it last, since it completes the frame. */
export function cursorOf(driver: Driver, fields: Fields, rounds: Rounds): Cursor | undefined {
  const { draft, helper, stack } = driver;
  if (!rounds.loop) {
    const [param] = rounds.callback?.params ?? [];
    const isChanged = rounds.callback && draft.file.source.getDeclaredVariables(rounds.callback).some(isReassigned);
    const bind: Binder = (item) => [
      draft.statement(
        param
          ? `${isChanged ? "let" : "const"} ${draft.text(param)} = ${item}`
          : `${stack}.push(${helper.name}(${item}))`,
      ),
    ];
    return arrayCursor(driver, fields, rounds.items, bind, true);
  }
  if (rounds.loop.type === AST.ForStatement) return counterCursor(driver, fields, rounds.loop);
  const { left, right } = rounds.loop;
  const bind: Binder = (item) => [draft.statement(`${draft.text(left)} = ${item}`)];
  // That cursor is written with `?.`.
  if (!draft.file.isTypeScript)
    return draft.file.ecmaVersion < 2020 ? undefined : eitherCursor(driver, fields, right, bind);
  const isArray = collectionOf(draft.file, right) === "array";
  return isArray ? arrayCursor(driver, fields, right, bind, false) : iteratorCursor(driver, fields, right, bind);
}
