import { AST, type Node } from "../../analysis/syntax/ast.ts";

/** How tightly an expression binds. It needs parentheses where a higher level is asked for. */
export enum Precedence {
  Sequence,
  Assignment,
  Conditional,
  Or,
  And,
  BitwiseOr,
  BitwiseXor,
  BitwiseAnd,
  Equality,
  Relational,
  Shift,
  Additive,
  Multiplicative,
  Exponent,
  Unary,
  Primary,
}

const OPERATORS: [RegExp, Precedence][] = [
  [/^(\|\||\?\?)$/, Precedence.Or],
  [/^&&$/, Precedence.And],
  [/^\|$/, Precedence.BitwiseOr],
  [/^\^$/, Precedence.BitwiseXor],
  [/^&$/, Precedence.BitwiseAnd],
  [/^[=!]=/, Precedence.Equality],
  [/^(<<|>>)/, Precedence.Shift],
  [/^[-+]$/, Precedence.Additive],
  [/^[*/%]$/, Precedence.Multiplicative],
  [/^\*\*$/, Precedence.Exponent],
];

export function operatorPrecedence(operator: string): Precedence {
  return OPERATORS.find(([pattern]) => pattern.test(operator))?.[1] ?? Precedence.Relational;
}

export function precedenceOf(node: Node): Precedence {
  switch (node.type) {
    case AST.SequenceExpression:
      return Precedence.Sequence;
    case AST.ArrowFunctionExpression:
    case AST.AssignmentExpression:
    case AST.YieldExpression:
      return Precedence.Assignment;
    case AST.ConditionalExpression:
      return Precedence.Conditional;
    case AST.BinaryExpression:
    case AST.LogicalExpression:
      // `??` mixes with no other logical operator.
      return node.operator === "??" ? Precedence.Conditional : operatorPrecedence(node.operator);
    case AST.TSAsExpression:
    case AST.TSSatisfiesExpression:
      return Precedence.Conditional;
    case AST.AwaitExpression:
    case AST.TSTypeAssertion:
    case AST.UnaryExpression:
    case AST.UpdateExpression:
      return Precedence.Unary;
    default:
      return Precedence.Primary;
  }
}
