// Expressions of each kind of value. Text between « and » is for TypeScript only.

export const TYPES = {
  number: "number",
  bigint: "bigint",
  string: "string",
  boolean: "boolean",
  array: "number[]",
  list: "List | null",
  maybe: "number | undefined",
  mixed: "number | string",
  void: "void",
};

const LITERALS = {
  number: ["0", "1", "1", "2", "3", "0.1", "-0", "-1", "1e308", "NaN"],
  bigint: ["0n", "1n", "1n", "2n", "-3n"],
  string: ['""', '""', '"a"', '"1"', '"\\n"'],
  boolean: ["true", "false"],
  array: ["[0]", "[1, 2]"],
  list: ["null"],
  maybe: ["undefined", "0"],
  mixed: ["0", '""', "1", '"a"'],
};

/** Safe as an operand of any operator. */
export const grouped = (code) => (/^[\w$.#[\]]+$/.test(code) || /^[\w.#]+\([^()]*\)$/.test(code) ? code : `(${code})`);

export function testOf(scope) {
  const { draw } = scope;
  const number = draw.pick(...scope.numbers);
  return withEffect(scope, `${number} ${draw.pick("% 2 === 0", "% 3 === 1", "> 2", "< 4", ">= 1")}`);
}

export function withEffect({ draw, effects, counter }, code) {
  if (!draw.chance(effects)) return code;
  return draw.pick(`log(${code})`, `log(${code}, ${draw.below(100)})`, `risky(${code})`, `(${counter}++, ${code})`);
}

/** It never mentions a running result, so that no value doubles in size at each level. */
export function valueOf(scope, kind, depth = 1) {
  const { draw } = scope;
  const inner = (own) => grouped(valueOf(scope, own, depth - 1));
  const number = () => draw.pick(...scope.numbers);
  const own = scope.values[kind] ?? [];
  const atom = () => (own.length > 0 ? draw.pick(...own) : derived[kind]());
  const derived = {
    number,
    bigint: () => `BigInt(${number()})`,
    string: () => draw.pick(`String(${number()})`, `\`<\${${number()}}\``),
    boolean: () => testOf(scope),
    array: () => `[${number()}]`,
    list: () => `({ value: ${number()}, next: null })`,
    maybe: () => `(${testOf(scope)} ? ${number()} : undefined)`,
    mixed: () => (draw.chance(50) ? number() : derived.string()),
  };
  const compound = {
    number: () => `${inner(kind)} ${draw.pick(..."+-*/%&")} ${inner(kind)}`,
    bigint: () => `${inner(kind)} ${draw.pick(..."+-*/")} ${inner(kind)}`,
    string: () => `${inner(kind)} + ${inner(draw.pick("string", "number"))}`,
  };
  const code = draw.oneOf(
    atom,
    atom,
    atom,
    () => draw.pick(...LITERALS[kind]),
    depth > 0 && (compound[kind] ?? atom),
    depth > 0 && draw.chance(30) && (() => `${testOf(scope)} ? ${inner(kind)} : ${inner(kind)}`),
  );
  return withEffect(scope, code);
}

export function baseOf(scope, kind) {
  if (!scope.draw.chance(60)) return valueOf(scope, kind);
  return kind === "array" ? scope.draw.pick("[]", "[]", "[0]") : withEffect(scope, scope.draw.pick(...LITERALS[kind]));
}

/** Work that an accumulator can take over: operators, templates, spreads, `Math.min` and `Math.max`. */
export function simpleWork(scope, kind, hole) {
  const { draw } = scope;
  const operand = (own = kind) => grouped(valueOf(scope, own));
  const infix = (operator, own) =>
    draw.chance(60) ? `${operand(own)} ${operator} ${hole}` : `${hole} ${operator} ${operand(own)}`;
  const extreme = () => `Math.${draw.pick("min", "max")}(${infix(",").replace(" ,", ",")})`;
  const options = {
    number: [
      () => infix(draw.pick(..."+*")),
      () => infix(draw.pick(..."+*")),
      () => infix(draw.pick(..."-/%&|^", "**", "<<", ">>>")),
      () => infix(draw.pick(..."&|^")),
      () => draw.pick(`1 + ${hole}`, `${hole} + 1`, `(${testOf(scope)} ? 1 : 0) + ${hole}`, `-${hole}`),
      () =>
        draw.pick(`(${infix("*")}) % 1000003`, `${operand()} + ${hole} + ${operand()}`, `${operand()} + 1 / ${hole}`),
      extreme,
    ],
    bigint: [
      () => infix(draw.pick(..."+*")),
      () => infix(draw.pick(..."+*-/%&|^")),
      () => draw.pick(`(${infix("*")}) % 97n`, `${operand()} * ${hole} * ${operand()}`),
    ],
    string: [
      () => infix("+"),
      () => infix("+", "number"),
      () => `${operand("number")} + ${operand(draw.pick("number", "string"))} + ${hole} + ${operand()}`,
      () => `\`${draw.pick("", "<", "\\`", "\\${")}\${${operand("mixed")}}\${${hole}}${draw.pick("", ">", "\\n")}\``,
      () => `\`\${${hole}}/\${${operand()}}\``,
    ],
    array: [
      () => draw.pick(`[${operand("number")}, ...${hole}]`, `[...${hole}, ${operand("number")}]`),
      () => `[...${operand()}, ...${hole}, ${operand("number")}]`,
      () => draw.pick(`${operand()}.concat(${hole})`, `${hole}.concat(${operand(draw.pick("array", "number"))})`),
    ],
    mixed: [() => (scope.isTyped ? `${operand("string")} + ${hole}` : infix("+"))],
  };
  return options[kind] ? draw.oneOf(...options[kind]) : otherWork(scope, kind, hole);
}

/** Work that no accumulator can take over. */
export function otherWork(scope, kind, hole) {
  const { draw } = scope;
  const operand = (own = kind) => grouped(valueOf(scope, own));
  const options = {
    number: [() => `Math.hypot(${operand()}, ${hole})`, () => `[${operand()}, ${hole}].length`],
    bigint: [() => `BigInt.asIntN(8, ${hole})`],
    string: [() => `${hole}.toUpperCase()`, () => `${operand()}.concat(${hole})`],
    boolean: [() => `!${hole}`, () => `${hole} ${draw.pick("&&", "||", "!==")} ${grouped(testOf(scope))}`],
    array: [() => `${hole}.map((item) => item + ${operand("number")})`, () => `${hole}.slice(1)`],
    list: [
      () => `({ value: ${operand("number")}, next: ${hole} })`,
      () => `({ next: ${hole}, value: ${operand("number")} })`,
    ],
    maybe: [() => `${hole} ?? ${operand()}`],
  };
  return draw.oneOf(
    ...(options[kind] ?? []),
    ...(options[kind] ?? []),
    () => draw.pick(`log(${hole}, ${operand("number")})`, `risky(${hole})`),
    () => `${hole} ${draw.pick("||", "&&")} ${operand()}`,
    () => `${hole} ? ${operand()} : ${operand()}`,
    () => `log(${testOf(scope)} ? ${hole} : ${operand()})`,
  );
}

export function combined({ draw, isTyped }, kind, left, right) {
  const operators = { number: [..."++-*|"], bigint: [..."+-"], string: ["+"], boolean: ["&&", "||", "!=="] };
  if (kind === "array") return draw.pick(`[...${left}, ...${right}]`, `${left}.concat(${right})`);
  if (kind === "number" && draw.chance(15)) return `Math.max(${left}, ${right})`;
  return `${left} ${draw.pick(...(operators[kind] ?? (kind === "mixed" && !isTyped ? ["+"] : ["??", "||"])))} ${right}`;
}
