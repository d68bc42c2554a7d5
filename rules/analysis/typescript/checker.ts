// The questions about one expression that need the type checker. Every answer is `undefined` or `false` without one.
import type { ParserServicesWithTypeInformation } from "@typescript-eslint/utils";
import type { Type, TypeChecker } from "typescript";
import { perFile, type File } from "../file.ts";
import { AST, type Node } from "../syntax/ast.ts";

export type CheckedKind = "array" | "bigint" | "boolean" | "number" | "string";

/** `SymbolFlags.Accessor`, spelt out because importing `typescript` takes most of a second. */
const ACCESSOR = 0x18000;

export function servicesOf(file: File): ParserServicesWithTypeInformation | undefined {
  const services = file.source.parserServices;
  return services?.program ? (services as ParserServicesWithTypeInformation) : undefined;
}

/** The node's type, unless it is `any`, `never` or an error, which say nothing. */
function typeOf(file: File, node: Node): { type: Type; checker: TypeChecker } | undefined {
  const services = servicesOf(file);
  if (!services) return undefined;
  const checker = services.program.getTypeChecker();
  const type = services.getTypeAtLocation(node);
  const fitsAnything =
    checker.isTypeAssignableTo(type, checker.getNumberType()) &&
    checker.isTypeAssignableTo(type, checker.getStringType());
  return fitsAnything ? undefined : { type, checker };
}

/** Whether a property name resolves to the member that `key` declares. */
export function resolvesTo(file: File, property: Node, key: Node): boolean {
  const services = servicesOf(file);
  const declared = services?.getSymbolAtLocation(key)?.declarations;
  return services?.getSymbolAtLocation(property)?.declarations?.some((node) => declared?.includes(node)) ?? false;
}

export function checkedKind(file: File, node: Node): CheckedKind | undefined {
  const typed = typeOf(file, node);
  if (!typed) return undefined;
  const { type, checker } = typed;
  if (checker.isTypeAssignableTo(type, checker.getNumberType())) return "number";
  if (checker.isTypeAssignableTo(type, checker.getStringType())) return "string";
  // `getBigIntType` is younger than the oldest TypeScript that typescript-eslint supports.
  if ((checker.getBaseTypeOfLiteralType(type) as { intrinsicName?: string }).intrinsicName === "bigint")
    return "bigint";
  if (checker.isTypeAssignableTo(type, checker.getBooleanType())) return "boolean";
  return checker.isArrayType(type) || checker.isTupleType(type) ? "array" : undefined;
}

export function isAccessor(file: File, property: Node): boolean {
  return ((servicesOf(file)?.getSymbolAtLocation(property)?.flags ?? 0) & ACCESSOR) !== 0;
}

/** The interfaces of the standard library that declare a method; none if it is the user's own. */
export function libraryOwners(file: File, property: Node): string[] | undefined {
  const services = servicesOf(file);
  const declarations = services?.getSymbolAtLocation(property)?.declarations;
  if (!services || !declarations?.length) return undefined;
  return declarations
    .filter((declaration) => /(^|\/)lib\.[^/]+\.d\.ts$/.test(declaration.getSourceFile().fileName))
    .map(({ parent }) => (parent as { name?: { text?: string } }).name?.text ?? "");
}

/** Whether a value could be stored in a variable of the declared type. */
export function isAssignable(file: File, value: Node, declared: Node): boolean | undefined {
  const services = servicesOf(file);
  const checker = services?.program.getTypeChecker();
  return (
    services && checker?.isTypeAssignableTo(services.getTypeAtLocation(value), services.getTypeAtLocation(declared))
  );
}

/** Whether a variable that starts with the value gets just the declared type. A literal's would be widened. */
export function infersSameType(file: File, value: Node, declared: Node): boolean {
  const typed = typeOf(file, value);
  if (!typed || typed.type !== servicesOf(file)?.getTypeAtLocation(declared)) return false;
  return typed.checker.getBaseTypeOfLiteralType(typed.type) === typed.type;
}

/** Whether the type has `undefined` beside other values, so that a test for it can go either way. */
export function isSometimesUndefined(file: File, node: Node): boolean {
  const typed = typeOf(file, node);
  if (!typed) return false;
  const { type, checker } = typed;
  const missing = checker.getUndefinedType();
  return checker.isTypeAssignableTo(missing, type) && !checker.isTypeAssignableTo(type, missing);
}

export function canBeNullish(file: File, node: Node): boolean | undefined {
  const typed = typeOf(file, node);
  if (!typed) return undefined;
  const { type, checker } = typed;
  return checker.getNonNullableType(type) !== type || type.isTypeParameter();
}

/** Whether a variable or property has a narrower type here than it is declared with. */
export function isNarrowed(file: File, node: Node): boolean | undefined {
  const services = servicesOf(file);
  const symbol = services?.getSymbolAtLocation(
    node.type === AST.MemberExpression && !node.computed ? node.property : node,
  );
  if (!services || !symbol) return undefined;
  const checker = services.program.getTypeChecker();
  return !checker.isTypeAssignableTo(checker.getTypeOfSymbol(symbol), services.getTypeAtLocation(node));
}

/** Whether a compiler is known to check the file, and so to notice a type that a rewrite loses. */
export const isChecked = perFile(
  (file) =>
    file.isTypeScript ||
    file.source.text.includes("@ts-check") ||
    servicesOf(file)?.program.getCompilerOptions().checkJs === true,
);
