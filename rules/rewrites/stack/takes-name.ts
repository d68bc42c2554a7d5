import { isClass, isFunction, unwrap, type Node } from "../../analysis/ast.ts";

/** A function or a class takes its name from the variable that it is assigned to. */
export const takesName = (node: Node | null | undefined): boolean =>
  !!node && (isFunction(unwrap(node)) || isClass(unwrap(node)));
