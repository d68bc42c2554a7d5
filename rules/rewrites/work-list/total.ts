// Walks that add up or collect what their nodes give.
import { tokensOf } from "../../analysis/file.ts";
import { iterationOf } from "../../analysis/flow/children.ts";
import { resultValue } from "../../analysis/flow/returns.ts";
import type { Recursion } from "../../analysis/recursion/recursion.ts";
import { AST, closest, contains, parentOf, unwrap, type Node } from "../../analysis/syntax/ast.ts";
import { methodCallOf, statementsOf } from "../../analysis/syntax/parts.ts";
import { variableOf, type Variable } from "../../analysis/syntax/scope.ts";
import { declaredResult } from "../../analysis/typescript/declared-types.ts";
import { kindOf, kindOfType, type Kind } from "../../analysis/values/kinds.ts";
import { Reader, type Result } from "./reader.ts";
import { UNFIT, when, type Steps } from "./steps.ts";

const EMPTY = new Set(["0", "0n", '""', "''", "``", "[ ]"]);

/** `concat` and `flatMap` take a value that is no array for one item. A spread takes any iterable. */
type Use = "flattened" | "spread" | "whole";

function methodCall(node: Node, name: string): ReturnType<typeof methodCallOf> {
  const call = methodCallOf(node);
  return call?.name === name ? call : undefined;
}

export class TotalReader extends Reader {
  readonly #isArray: boolean;
  /** The local that holds a node's own total, and becomes that of the walk. */
  readonly #variable: Variable | undefined;
  /** The parameters of `reduce` callbacks that hold a total. */
  readonly #carriers: Variable[] = [];
  /** The mentions of these variables that only pass the total on. */
  readonly #passing = new Set<Node>();
  /** The mentions of constants that hold a child's sum. */
  readonly #counted: Node[] = [];
  #isReordered = false;
  readonly #kinds = new Set<Kind | undefined>();

  constructor(recursion: Recursion, isArray: boolean) {
    super(recursion);
    this.#isArray = isArray;
    const last = statementsOf(this.fn).at(-1);
    const value = last && resultValue(last);
    const parts = value?.type === AST.BinaryExpression ? [value.left, value.right] : [value];
    this.#variable = parts
      .map((part) => part && variableOf(this.file, part))
      .find((variable) => {
        const declarator = variable?.defs.length === 1 ? variable.defs[0]?.node : undefined;
        if (declarator?.type !== AST.VariableDeclarator || declarator.id.type !== AST.Identifier) return false;
        const { parent: declaration } = declarator;
        return (
          declaration.parent === this.fn.body &&
          declaration.declarations.length === 1 &&
          (parts.length === 1 || declaration.kind !== "const")
        );
      });
  }

  result(): Result | undefined {
    const variable = this.#variable;
    const uses = [...this.#carriers, ...(variable ? [variable] : [])].flatMap(({ references }) => references);
    const isUnread = uses.every(
      ({ identifier, init }) => init === true || this.#passing.has(identifier) || this.#onlyAdds(identifier),
    );
    if (!isUnread) return undefined;
    if (this.#isArray) return { kind: "array", variable };
    const declared = declaredResult(this.file, this.fn);
    this.#kinds.add(kindOfType(this.file, declared && { node: declared }));
    const [kind, other] = [...this.#kinds].filter((known) => known !== undefined);
    const isSum = kind === "number" || kind === "bigint" || (kind === "string" && !this.#isReordered);
    return isSum && !other ? { kind, variable } : undefined;
  }

  /** Whether a mention of the variable is that of `total += x;`, `total++;` or `items.push(x);`. */
  #onlyAdds(mention: Node): boolean {
    const parent = parentOf(mention);
    const isStep =
      parent.type === AST.UpdateExpression ||
      (parent.type === AST.AssignmentExpression && parent.operator === "+=" && parent.left === mention);
    const isPush = methodCall(parentOf(parent), "push")?.object === mention;
    const node = this.#isArray ? parentOf(parent) : parent;
    return (
      (this.#isArray ? isPush : isStep) &&
      node.parent?.type === AST.ExpressionStatement &&
      variableOf(this.file, mention) === this.#variable
    );
  }

  protected returned(value: Node | undefined): Steps {
    // Once something is in the variable, a result without it would drop that.
    const uses =
      this.#variable?.references.filter(({ identifier }) => value && identifier.range[0] < value.range[1]) ?? [];
    const isUntouched = uses.every(
      ({ init, writeExpr }) => init && writeExpr && EMPTY.has(tokensOf(this.file, writeExpr)),
    );
    return this.#gather(value, "whole", isUntouched ? undefined : this.#variable);
  }

  protected override special(statement: Node): Steps | undefined {
    if (statement.type !== AST.VariableDeclaration || statement.declarations.length > 1) return undefined;
    const [{ init }] = statement.declarations;
    const [variable] = this.file.source.getDeclaredVariables(statement);
    if (variable === this.#variable) return this.#gather(init ?? undefined, "whole");
    // `const left = size(node.left);`, which a `return` below only adds.
    const [, use, other] = variable?.references.map(({ identifier }) => identifier) ?? [];
    if (this.#isArray || !use || other || !this.calls(statement) || use.parent.type !== AST.BinaryExpression)
      return undefined;
    const exit = closest(use, (node) => node.type !== AST.BinaryExpression || node.operator !== "+");
    if (
      exit?.type !== AST.ReturnStatement ||
      exit.parent !== statement.parent ||
      statement.declarations[0].id.type !== AST.Identifier
    )
      return undefined;
    this.#counted.push(use);
    this.#isReordered = true;
    return this.#gather(init ?? undefined, "whole");
  }

  protected override acted(node: Node): Steps {
    const push = this.#isArray ? methodCall(node, "push") : undefined;
    const target = node.type === AST.AssignmentExpression ? node.left : push?.object;
    if (!target || !this.#variable || variableOf(this.file, target) !== this.#variable) return UNFIT;
    this.#passing.add(target);
    if (node.type !== AST.AssignmentExpression) return this.#items(push?.args ?? []);
    if (node.operator === "=") return this.#gather(node.right, "whole", this.#variable);
    return node.operator === "+=" && !this.#isArray ? this.#gather(node.right, "whole") : UNFIT;
  }

  #items(elements: readonly (Node | null)[], carrier?: Variable): Steps {
    if (carrier && elements[0]?.type !== AST.SpreadElement) return UNFIT;
    return elements.flatMap((element, index): Steps => {
      if (element?.type === AST.SpreadElement)
        return this.#gather(element.argument, "spread", index === 0 ? carrier : undefined);
      return element ? [{ kind: "add", value: element }] : UNFIT;
    });
  }

  /** A value in which the function is not called. */
  #own(value: Node, use: Use): Steps {
    const kind = kindOf(this.file, value);
    this.#kinds.add(kind);
    if (EMPTY.has(tokensOf(this.file, value)) && this.#isArray === (kind === "array")) return [];
    if (!this.#isArray) return [{ kind: "add", value }];
    if (use === "spread" || kind === "array") return [{ kind: "add", value, isList: true }];
    const choice = parentOf(value);
    const isNoArray =
      choice.type === AST.ConditionalExpression &&
      choice.alternate === value &&
      tokensOf(this.file, choice.test) === `Array . isArray ( ${tokensOf(this.file, value)} )`;
    return use === "flattened" && (kind ?? isNoArray) ? [{ kind: "add", value }] : UNFIT;
  }

  /**
   * Steps that add the parts of a value, in order. With a `carrier`, the first part has to be that variable.
   * @bounded rewrites decline deeply nested functions
   */
  #gather(value: Node | undefined, use: Use, carrier?: Variable): Steps {
    if (!value) return UNFIT;
    const node = unwrap(value);
    if (carrier && variableOf(this.file, node) === carrier) {
      this.#passing.add(node);
      return [];
    }
    if (this.#isArray && node.type === AST.ArrayExpression) return this.#items(node.elements, carrier);
    if (!carrier && this.#counted.includes(node)) return [];
    const isOwn = !carrier && !this.calls(node) && !this.#counted.some((use) => contains(node, use));
    if (node.type === AST.ConditionalExpression && (!isOwn || this.#isArray))
      return when(
        node.test,
        false,
        this.#gather(node.consequent, use, carrier),
        this.#gather(node.alternate, use, carrier),
      );
    if (isOwn) return this.#own(value, use);
    if (!this.#isArray && node.type === AST.BinaryExpression && node.operator === "+") {
      const isSwapped = carrier !== undefined && variableOf(this.file, node.right) === carrier;
      this.#isReordered ||= isSwapped;
      const [first, second] = isSwapped ? [node.right, node.left] : [node.left, node.right];
      return [...this.#gather(first, use, carrier), ...this.#gather(second, use)];
    }
    const concat = this.#isArray ? methodCall(node, "concat") : undefined;
    if (concat)
      return [
        ...this.#gather(concat.object, "whole", carrier),
        ...concat.args.flatMap((part) => this.#gather(part, "flattened")),
      ];
    if (carrier) return UNFIT;
    const hasDefault =
      node.type === AST.LogicalExpression && node.operator !== "&&" && EMPTY.has(tokensOf(this.file, node.right));
    if (!hasDefault && value.type === AST.ChainExpression) return UNFIT;
    return this.visit(node) ?? this.#overChildren(hasDefault ? unwrap(node.left) : node);
  }

  /** `reduce`, `flatMap`, or a `map` whose results are joined at once. */
  #overChildren(node: Node): Steps {
    const iteration = iterationOf(this.file, node);
    if (iteration?.method === "flatMap" && this.#isArray)
      return this.each(iteration, node, (value) => this.#gather(value, "flattened"));
    const { callback, seed } = iteration ?? {};
    const [carrier, item] = callback ? this.file.source.getDeclaredVariables(callback) : [];
    if (iteration?.method === "reduce" && carrier && this.calls(callback ?? node)) {
      this.#carriers.push(carrier);
      return [
        ...this.#gather(seed, "whole"),
        ...this.each(iteration, node, (value) => this.#gather(value, "whole", carrier)),
      ];
    }
    const join = methodCall(node, this.#isArray ? "flat" : "join");
    const isJoin =
      join?.args.length === (this.#isArray ? 0 : 1) &&
      join.args.every((glue) => /^(""|'')$/.test(tokensOf(this.file, glue)));
    const isSum =
      !this.#isArray &&
      callback &&
      seed &&
      tokensOf(this.file, callback.body) === `${carrier?.name ?? ""} + ${item?.name ?? ""}`;
    const mapped = isJoin ? join.object : isSum ? iteration?.children.list : undefined;
    const map = mapped && iterationOf(this.file, mapped);
    if (map?.method !== "map" || !mapped || parentOf(node).type === AST.ChainExpression) return UNFIT;
    if (isJoin) this.#kinds.add("string");
    return [
      ...(seed ? this.#gather(seed, "whole") : []),
      ...this.each(map, mapped, (value) => this.#gather(value, "flattened")),
    ];
  }
}
