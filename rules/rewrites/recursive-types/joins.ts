// How tuples, templates and unions are taken apart and put together again, as text.
import type { JoiningBranch } from "../../analysis/recursive-types/ladder.ts";
import { patternOf, typeVariableOf, withoutReadonly } from "../../analysis/recursive-types/syntax.ts";
import { AST, type Node } from "../../analysis/syntax/ast.ts";
import type { Draft } from "../text/draft.ts";
import { span } from "../text/spans.ts";
import type { TypePlan } from "./plan.ts";

export interface Join {
  /** What an accumulator is declared to extend, in a form that can follow its name. */
  readonly constraint: string;
  /** The parts that a step puts before and after the recursive result. */
  sides(step: JoiningBranch): [string[], string[]];
  /** The parts of a base case. */
  contents(base: Node): string[];
  /** The part that stands for all of an accumulator. */
  whole(name: string): string;
  build(parts: readonly string[]): string;
}

function tuples(draft: Draft): Join {
  const texts = (nodes: readonly Node[]): string[] => nodes.map((node) => draft.text(node));
  return {
    constraint: " extends unknown[]",
    sides: ({ before, after }) => [texts(before), texts(after)],
    contents(base) {
      const tuple = withoutReadonly(base);
      if (tuple.type === AST.TSTupleType) return texts(tuple.elementTypes);
      return [tuple.type === AST.TSUnionType ? `...(${draft.text(tuple)})` : `...${draft.text(tuple)}`];
    },
    whole: (name) => `...${name}`,
    build(parts) {
      const inline = `[${parts.join(", ")}]`;
      return parts.length < 2 || draft.fits(inline) ? inline : `[\n${draft.indent(parts.join(",\n"))}\n]`;
    },
  };
}

function templates(draft: Draft): Join {
  const between = (start: number, end: number): string[] => (start < end ? [draft.text(span(start, end))] : []);
  const whole = (type: string): string => `\${${type}}`;
  return {
    constraint: " extends string",
    sides({ holder, before }) {
      const quasis = holder.type === AST.TSTemplateLiteralType ? holder.quasis : [];
      // A quasi's range takes in the `${` after it and the `}` before it.
      const [opening = holder, closing = holder] = quasis.slice(before.length);
      return [between(holder.range[0] + 1, opening.range[1] - 2), between(closing.range[0] + 1, holder.range[1] - 1)];
    },
    contents(base) {
      const text = draft.text(base);
      const isPlain =
        base.type === AST.TSTemplateLiteralType || (base.type === AST.TSLiteralType && /^(`|["'][^$\\`]*$)/.test(text));
      return isPlain ? between(base.range[0] + 1, base.range[1] - 1) : [whole(text)];
    },
    whole,
    build: (parts) => (parts.length === 0 ? draft.style.quote.repeat(2) : `\`${parts.join("")}\``),
  };
}

function unions(draft: Draft): Join {
  const member = (node: Node): string =>
    node.type === AST.TSConditionalType ? `(${draft.text(node)})` : draft.text(node).replace(/^\|\s*/, "");
  return {
    constraint: "",
    sides: ({ before, after }) => [[...before, ...after].map(member), []],
    contents: (base) => (base.type === AST.TSNeverKeyword ? [] : [member(base)]),
    whole: (name) => name,
    build: (parts) => parts.join(" | ") || "never",
  };
}

export function joinFor(draft: Draft, { shape }: TypePlan): Join {
  if (shape === AST.TSUnionType) return unions(draft);
  return shape === AST.TSTupleType ? tuples(draft) : templates(draft);
}

/** The name of the piece, where a side of a template is one `${Piece}` that is a string already. */
export function lonePiece(draft: Draft, side: readonly Node[], code: string): string | undefined {
  const variable = side[0] && typeVariableOf(draft.file, side[0]);
  const isString = variable && !variable.constraint && patternOf(variable);
  return isString && code === `\`\${${variable.name.name}}\`` ? variable.name.name : undefined;
}
