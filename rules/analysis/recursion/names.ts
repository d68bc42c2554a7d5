// The names, apart from a function's own variables, under which code may come upon it: too many rather than too few.
// They are cheap to match, and tell which few mentions are worth resolving.
import { AST, isClass, memberName, parentOf, unwrap, withWrappers, type Node } from "../syntax/ast.ts";
import { perFile, type File } from "../file.ts";
import { objectsKeptBy } from "./members.ts";
import { propertyOffsets } from "../syntax/offsets.ts";
import { memberAt, routinesIn, type Member, type Routine } from "./routines.ts";
import { variableOf, type Variable } from "../syntax/scope.ts";

/** A function under a property: the one that defines it, or another that it is stored under too. */
export interface Store {
  readonly routine: Routine;
  readonly member: Member;
}

/** A property's name, a variable that holds a table or an alias, or `this` where it is indexed or passed on. */
export interface Name {
  readonly routines: Routine[];
  readonly stores: Store[];
  /** Where the text has the name, in order. */
  readonly offsets: readonly number[];
}

const INDEXED_THIS = /\bthis\[/g;
const PASSED_THIS = /\bthis(?=\s*[,)])/g;
/** How many literals and expressions deep a function is looked for. */
const MAX_NESTING = 8;

/** Whether more may be done with a value than to read a property that the text names. */
export function mayBeUsedAsFunction(value: Node): boolean {
  const name = memberName(parentOf(withWrappers(value)));
  return name === undefined || name === "call" || name === "apply" || name === "bind" || name === "get";
}

/** The expression around a value that holds or gives that value. */
function containerOf(value: Node): Node | undefined {
  const parent = parentOf(value);
  switch (parent.type) {
    case AST.AssignmentExpression:
      return parent.right === value ? parent : undefined;
    case AST.Property:
      return parent.parent;
    case AST.ArrayExpression:
    case AST.ConditionalExpression:
    case AST.LogicalExpression:
      return parent;
    case AST.NewExpression:
      return value.type === AST.ArrayExpression ? parent : undefined;
    case AST.MemberExpression:
      return memberName(parent) === "bind" ? parent.parent : undefined;
    default:
      return objectsKeptBy(parent).length > 0 ? parent : undefined;
  }
}

class Names {
  readonly #file: File;
  readonly byKey = new Map<RegExp | Variable | string, Name>();
  readonly #byRoutine = new Map<Routine, Name[]>();
  readonly #accessors = new Set<string | undefined>();

  readonly stores: Store[] = [];

  constructor(file: File) {
    this.#file = file;
    for (const routine of routinesIn(file)) {
      if (routine.member) this.#store(routine, routine.member);
      if (routine.node.type !== AST.FunctionDeclaration) this.#follow(routine, routine.wrapper ?? routine.node, []);
      const variables = [...routine.variables];
      for (const { references } of variables) {
        for (const reference of references) {
          if (reference.isRead()) this.#follow(routine, reference.identifier, variables);
        }
      }
    }
  }

  of(routine: Routine): readonly Name[] {
    return this.#byRoutine.get(routine) ?? [];
  }

  hasAccessor(access: Node): boolean {
    return this.#accessors.has(memberName(access));
  }

  #store(routine: Routine, member: Member): void {
    const store = { routine, member };
    this.stores.push(store);
    const name = this.#add(routine, member.name);
    name.stores.push(store);
    this.#add(routine, INDEXED_THIS);
    if (name.offsets.length > 0) this.#add(routine, PASSED_THIS);
    if (member.accessor) this.#accessors.add(member.name);
  }

  /** Notes the places that a value ends up in. The variables that hold the function itself are added to `aliases`. */
  #follow(routine: Routine, start: Node, aliases: Variable[]): void {
    let value: Node | undefined = start;
    for (let depth = 0; value && depth < MAX_NESTING; depth++) {
      value = withWrappers(value);
      const parent = parentOf(value);
      // Nearly every function is only called, or a callback.
      if (depth === 0 && parent.type === AST.CallExpression) return;
      const member = memberAt(value);
      if (member && depth === 0 && start.type === AST.Identifier) this.#store(routine, member);
      else if (member) this.#add(routine, member.name);
      for (const holder of this.#holdersAt(value, parent)) {
        if (typeof holder !== "string" && routine.variables.includes(holder)) continue;
        this.#add(routine, holder);
        const isAlias = depth === 0 && !member && typeof holder !== "string";
        if (isAlias && aliases.length < MAX_NESTING && !aliases.includes(holder)) aliases.push(holder);
      }
      value = containerOf(value);
    }
  }

  /** The variable that takes a value, or the name of the object that gets it as a property. */
  #holdersAt(value: Node, parent: Node): readonly (Variable | string)[] {
    const { source } = this.#file;
    if (parent.type === AST.VariableDeclarator) return source.getDeclaredVariables(parent);
    if ("static" in parent && parent.static && isClass(parentOf(parent.parent))) {
      return source.getDeclaredVariables(parentOf(parent.parent));
    }
    const target = parent.type === AST.AssignmentExpression && parent.right === value ? parent.left : undefined;
    const object = target?.type === AST.MemberExpression ? unwrap(target.object) : target;
    const holder = object && (memberName(object) ?? variableOf(this.#file, object));
    return holder && holder !== "prototype" ? [holder] : [];
  }

  #add(routine: Routine, key: RegExp | Variable | string): Name {
    const name = this.byKey.getOrInsertComputed(key, () => ({
      routines: [],
      stores: [],
      offsets: this.#offsetsOf(key),
    }));
    if (name.offsets.length === 0 || name.routines.at(-1) === routine) return name;
    name.routines.push(routine);
    this.#byRoutine.getOrInsert(routine, []).push(name);
    return name;
  }

  #offsetsOf(key: RegExp | Variable | string): readonly number[] {
    if (typeof key === "string") return propertyOffsets(this.#file).get(key) ?? [];
    if (key instanceof RegExp) return Array.from(this.#file.source.text.matchAll(key), ({ index }) => index);
    return key.references
      .filter((reference) => reference.isRead() && mayBeUsedAsFunction(reference.identifier))
      .map(({ identifier }) => identifier.range[0])
      .sort((a, b) => a - b);
  }
}

export const namesIn = perFile((file) => new Names(file));

function indexOf(offsets: readonly number[], offset: number): number {
  let low = 0;
  for (let high = offsets.length; low < high;) {
    const middle = (low + high) >> 1;
    if ((offsets[middle] ?? offset) < offset) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function offsetsIn({ offsets }: Name, { range }: Node): readonly number[] {
  return offsets.slice(indexOf(offsets, range[0]), indexOf(offsets, range[1]));
}
