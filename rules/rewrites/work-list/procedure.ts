// A walk whose calls give nothing that it needs.
import { iterationOf } from "../../analysis/flow/children.ts";
import { resultsOf, resultValue } from "../../analysis/flow/returns.ts";
import { AST, unwrap, type Node } from "../../analysis/syntax/ast.ts";
import { isDeclaredIn, isReassigned, variableOf } from "../../analysis/syntax/scope.ts";
import { isUndefined } from "../../analysis/values/definedness.ts";
import { Reader, type Result } from "./reader.ts";
import { UNFIT, type Steps } from "./steps.ts";

export class ProcedureReader extends Reader {
  /** What every path hands back, as with `return seen`. */
  readonly #handedBack = this.#sharedResult();

  #sharedResult(): Node | undefined {
    const values = resultsOf(this.file, this.fn).map(resultValue);
    const [variable, ...others] = new Set(values.map((value) => value && variableOf(this.file, value)));
    const lasts = variable && others.length === 0 && !isDeclaredIn(variable, this.fn.body);
    return lasts && !(isDeclaredIn(variable, this.fn) && isReassigned(variable)) ? values[0] : undefined;
  }

  result(): Result {
    return { kind: "procedure", last: this.#handedBack };
  }

  protected returned(value: Node | undefined): Steps {
    if (this.#handedBack) return value ? [] : UNFIT;
    if (!value || isUndefined(this.file, value)) return [];
    const givesNothing = this.visit(value) !== undefined || iterationOf(this.file, unwrap(value))?.method === "forEach";
    return givesNothing && !this.fn.generator ? this.effect(value) : UNFIT;
  }

  protected override acted(node: Node): Steps {
    return this.visit(node.type === AST.YieldExpression && node.delegate ? node.argument : node) ?? UNFIT;
  }
}
