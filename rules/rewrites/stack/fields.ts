// The fields of a frame: the variables and the values that outlive a call.
import type { TSESTree } from "@typescript-eslint/utils";
import {
  AST,
  contains,
  isFunction,
  parentOf,
  tailParts,
  takesName,
  withWrappers,
  type Node,
} from "../../analysis/ast.ts";
import { annotationOf, declaredType } from "../../analysis/declared-types.ts";
import { textOf, type File } from "../../analysis/file.ts";
import { builtInName, isLength, kindOf } from "../../analysis/kinds.ts";
import { narrowedUses, narrowsAsConstant } from "../../analysis/narrowing.ts";
import { parametersOf } from "../../analysis/parameters.ts";
import {
  constantValue,
  isCaptured,
  isDeclaredIn,
  isReassigned,
  localsOf,
  variableOf,
  type Variable,
} from "../../analysis/scope.ts";
import { findAll } from "../../analysis/walk.ts";
import { isKeywordType } from "../signature.ts";
import type { Driver } from "./driver.ts";

const DUMMIES: Partial<Record<string, string>> = { bigint: "0n", number: "0", string: '""' };

const isIn = (parts: readonly Node[], node: Node): boolean => parts.some((part) => contains(part, node));

/** Whether a field can stand where the expression does: it would be a call's `this`, and has no place in a type. */
function canBeField(node: Node): boolean {
  const value = withWrappers(node);
  const parent = parentOf(value);
  if (parent.type === AST.CallExpression) return parent.callee !== value;
  return parent.type !== AST.TaggedTemplateExpression && !/^(JSX|TS)/.test(parent.type);
}

function canLiveInFrame(variable: Variable): boolean {
  return (
    !isCaptured(variable) &&
    variable.references.every(({ identifier, writeExpr }) => canBeField(identifier) && !takesName(writeExpr))
  );
}

/** Whether a constant has the same type as a field: a literal type widens there, and a stored test stops narrowing. */
function keepsType(file: File, variable: Variable): boolean {
  const values: (Node | undefined)[] = [constantValue(variable)];
  // A member of a class or an enum, like a generic result, can have a type that widens. An annotation's never does.
  const mayWiden = (value: Node): boolean =>
    !declaredType(file, value) && !isLength(file, value) && kindOf(file, value) !== "array";
  const [name] = variable.identifiers;
  if (name?.parent.type === AST.Property && variable.defs[0]?.node.type === AST.VariableDeclarator) return false;
  for (const value of values) {
    if (!value) continue;
    const isOpen =
      value.type === AST.MemberExpression ||
      (value.type === AST.CallExpression && value.arguments.some(({ type }) => type === AST.Literal));
    if ((isOpen && mayWiden(value)) || /Literal$|^(Unary|Logical)Expression$|^Identifier$/.test(value.type))
      return false;
    if (kindOf(file, value) === "boolean") return false;
    values.push(...tailParts(value));
  }
  return true;
}

/** Whether a variable that changes has a type that its value at any one time gives in full. */
function hasPlainType(file: File, { identifiers: [name], references: [first] }: Variable): boolean {
  const annotation = name && annotationOf(name);
  if (annotation) return DUMMIES[textOf(file, annotation)] !== undefined;
  const value = first?.init ? first.writeExpr : undefined;
  if (!value || tailParts(value).length > 0) return false;
  const kind = kindOf(file, value);
  return kind === "number" || (DUMMIES[kind ?? ""] !== undefined && /Literal$|^Binary/.test(value.type));
}

export class Fields {
  readonly #driver: Driver;
  /** Each field with the code of its first value. */
  readonly #fields = new Map<string, string>();
  readonly #constants = new Set<Variable>();

  constructor(driver: Driver) {
    this.#driver = driver;
  }

  get isEmpty(): boolean {
    return this.#fields.size === 0;
  }

  /** Adds a field, and gives the code that reads it. */
  add(wish: string, first: string): string {
    let name = wish;
    for (let number = 2; this.#fields.has(name); number++) name = `${wish}${String(number)}`;
    this.#fields.set(name, first);
    return `${this.#driver.frame}.${name}`;
  }

  /** Moves a variable into a field, as far as the parts mention it. */
  move(variable: Variable, first: string, parts: readonly Node[]): string | undefined {
    if (!canLiveInFrame(variable)) return undefined;
    const field = this.add(variable.name, first);
    for (const identifier of new Set(variable.references.map((use) => use.identifier))) {
      if (isIn(parts, identifier) && !variable.identifiers.includes(identifier as TSESTree.Identifier))
        this.#driver.draft.rename(identifier, field);
    }
    return field;
  }

  /** A first value for the field that will hold this one, which gives the field its type. None if the type is unknown. */
  placeholderFor(node: Node): string | undefined {
    const { recursion, helper, sites, result, draft } = this.#driver;
    const { file } = recursion;
    const isShorthand = node.parent?.type === AST.Property && node.parent.shorthand;
    if (isShorthand || !canBeField(node) || takesName(node)) return undefined;
    if (!file.isTypeScript) return "undefined";
    const dummy = (kind = ""): string | undefined => DUMMIES[kind]?.replaceAll('"', draft.style.quote);
    if (sites.nodes.has(node)) return (isKeywordType(helper.result) ? dummy(helper.result) : undefined) ?? result;
    // Arithmetic neither gives a literal type nor asks for one.
    const isArithmetic = (part: Node): boolean =>
      (part.type === AST.BinaryExpression && /^[-+*/%]/.test(part.operator)) ||
      (part.type === AST.CallExpression && builtInName(file, part.callee)?.startsWith("Math.") === true);
    return isArithmetic(node) || isArithmetic(parentOf(node)) ? dummy(kindOf(file, node)) : undefined;
  }

  /** Keeps what the parts use of the variables declared before them. Says whether that changes nothing. */
  keepVariablesFor(parts: readonly Node[]): boolean {
    const { file, routine } = this.#driver.recursion;
    const { node: fn } = routine;
    const start = parts[0]?.range[0] ?? 0;

    const isVar = (node: Node): boolean => node.type === AST.VariableDeclaration && node.kind === "var";
    if (parts.some((part) => findAll(file, part, isVar, isFunction).length > 0)) return false;
    if (parts.some((part) => narrowedUses(file, fn, [part], start).length > 0)) return false;
    const narrowed = new Set(
      parts.flatMap((part) => narrowedUses(file, fn, [part], 0)).map((use) => variableOf(file, use)),
    );
    const shared = new Set(
      parametersOf(fn, file).flatMap((parameter) =>
        this.#driver.helper.parameters.includes(parameter) ? [] : [parameter.variable],
      ),
    );
    const locals = new Set(localsOf(file, fn));
    if ([...narrowed].some((variable) => !variable || !locals.has(variable))) return false;
    for (const variable of locals) {
      if (variable.defs[0]?.node === fn && variable.defs[0].name === fn.id) continue;
      const uses = variable.references.filter(({ identifier }) => isIn(parts, identifier));
      if (parts.some((part) => isDeclaredIn(variable, part))) {
        if (uses.length < variable.references.length) return false;
      } else if (uses.length > 0 && (!shared.has(variable) || narrowed.has(variable)) && !this.#keep(variable, parts)) {
        return false;
      }
    }
    return true;
  }

  /** A `let` whose assignments have all moved into the frame becomes a `const`. Says whether it can stay as it is or do so. */
  #settle({ defs: [definition], references }: Variable, parts: readonly Node[]): boolean {
    const { draft } = this.#driver;
    const left = references.filter(({ identifier, init }) => !init && !isIn(parts, identifier));
    if (definition?.node.type !== AST.VariableDeclarator || left.some((use) => use.isWrite())) return true;
    const { id, init, parent } = definition.node;
    if (parent.parent.type === AST.ForStatement) return true;
    const keyword = draft.file.source.getFirstToken(parent);
    if (!init || !keyword || parent.declarations.length > 1 || id.type !== AST.Identifier) return false;
    if (parent.kind === "let") draft.replace(keyword, "const");
    return left.length === 0 || !draft.file.isTypeScript;
  }

  #keep(variable: Variable, parts: readonly Node[]): boolean {
    const { file, routine } = this.#driver.recursion;
    if (isReassigned(variable)) {
      return (
        (!file.isTypeScript || hasPlainType(file, variable)) &&
        this.#settle(variable, parts) &&
        this.move(variable, variable.name, parts) !== undefined
      );
    }
    this.#constants.add(variable);
    this.add(variable.name, variable.name);
    if (!file.isTypeScript) return true;
    // A test of one destructured name can narrow the others, and so can a test of a stored property.
    const isDestructured = variable.identifiers.some(({ parent }) => /^(Property|ArrayPattern)$/.test(parent.type));
    const isBranch = (node: Node): boolean => "test" in node || node.type === AST.LogicalExpression;
    const isLinked = isDestructured || narrowsAsConstant(file, routine.node, variable);
    return keepsType(file, variable) && !(isLinked && parts.some((part) => findAll(file, part, isBranch).length > 0));
  }

  /** Gives the constants their names back, for a round. */
  restore(): string[] {
    const { draft, frame } = this.#driver;
    const names = [...this.#constants].map(({ name }) => name);
    return names.length === 0 ? [] : [draft.statement(`const { ${names.join(", ")} } = ${frame}`)];
  }

  /** The statement that returns a new frame. */
  create(): string {
    const { draft } = this.#driver;
    const fields = [...this.#fields].map(([name, first]) => (name === first ? name : `${name}: ${first}`));
    const inline = draft.returning(`{ ${fields.join(", ")} }`);
    return draft.fits(inline) ? inline : draft.returning(draft.block(fields.map((field) => `${field},`)));
  }
}
