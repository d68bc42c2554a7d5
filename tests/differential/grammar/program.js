// One recursive function, with inputs for it.
import * as fc from "fast-check";
import { cast, docOf } from "./annotations.js";
import { fromChoices } from "./choices.js";
import { BRANCHING, chainOfReceivers, COUNTERS, DESCENTS, SLICES, tree } from "./descents.js";
import { dialectOf } from "./dialects.js";
import { baseOf, testOf, TYPES, valueOf, withEffect } from "./expressions.js";
import { hostFor } from "./hosts.js";
import { inputsFor, SPELT_COUNT } from "./inputs.js";
import { EXPECT_ERROR, layOut } from "./layout.js";
import { accumulator, passengersFor } from "./passengers.js";
import { block, enclosed, sideStatement } from "./statements.js";
import { branchingStep, linearStep, simpleStep, storedStep, tailStep, traversalStep } from "./steps.js";

const INPUTS_PER_PROGRAM = 8;
const ARITHMETIC = ["number", "number", "number", "bigint", "string"];
const ANY_KIND = [...ARITHMETIC, "array", "boolean", "list", "maybe", "mixed", "void", "void"];
const WITH_RECEIVERS = [...DESCENTS, chainOfReceivers, chainOfReceivers];

// The plain shapes have no extras, because the forms that need a proof decline anything else.
const SHAPES = [
  { weight: 3, step: simpleStep, descents: COUNTERS, kinds: ARITHMETIC, isPlain: true },
  { weight: 3, step: simpleStep, descents: SLICES, kinds: [...ARITHMETIC, "array"], isPlain: true },
  { weight: 1, step: storedStep, descents: WITH_RECEIVERS, kinds: [...ARITHMETIC, "maybe", "list"] },
  { weight: 1, step: branchingStep, descents: BRANCHING, kinds: ARITHMETIC, isPlain: true },
  {
    weight: 5,
    step: simpleStep,
    descents: WITH_RECEIVERS,
    kinds: [...ARITHMETIC, "string", "array", "array", "mixed"],
  },
  { weight: 4, step: linearStep, descents: WITH_RECEIVERS, kinds: ANY_KIND },
  { weight: 5, step: tailStep, descents: WITH_RECEIVERS, kinds: ANY_KIND },
  { weight: 1, step: branchingStep, descents: BRANCHING, kinds: ANY_KIND },
  { weight: 1, step: traversalStep, descents: [tree], kinds: [...ANY_KIND, "void", "void", "void"] },
].flatMap((shape) => Array(shape.weight).fill(shape));

function guarded(scope, [done, going], exit, rest) {
  const { draw, kind } = scope;
  const [, base] = /^return (.*);$/.exec(exit) ?? [];
  const [, step] = (rest.length === 1 && /^return (.*);$/.exec(rest[0])) || [];
  const asConditional =
    base && step && (() => [draw.pick(`return ${done} ? ${base} : ${step};`, `return ${going} ? ${step} : ${base};`)]);
  return draw.oneOf(
    () => [`if (${done}) ${exit}`, ...rest],
    () => [`if (${done}) ${exit}`, ...rest],
    () => block(`if (${done})`, [exit, "} else {", ...rest]),
    () => [...block(`if (${going})`, rest), ...(kind === "void" || (!scope.isTyped && draw.chance(20)) ? [] : [exit])],
    asConditional,
    asConditional,
    !scope.isPlain && draw.chance(40) && (() => [`const isDone = ${done};`, `if (isDone) ${exit}`, ...rest]),
  );
}

function exitOf(scope, passengers) {
  const { draw, kind } = scope;
  if (draw.chance(5)) return 'throw new Error("base");';
  if (kind === "void") return "return;";
  const result = passengers.find((passenger) => passenger.result)?.result;
  const numbers = [...scope.numbers, ...passengers.flatMap(({ baseNumbers = [] }) => baseNumbers)];
  return `return ${result ?? baseOf({ ...scope, numbers }, kind)};`;
}

function bodyOf(outer, shape, descent, passengers, callee) {
  const { draw, kind, isPlain } = outer;
  const extras = (scope, percent) =>
    !isPlain && draw.chance(percent) ? [scope, ...draw.several(1, () => scope)].flatMap(sideStatement) : [];
  const opening = extras(outer, 15);
  const earlier =
    descent.earlierTests && draw.chance(25)
      ? [`if (${draw.pick(...descent.earlierTests)}) ${exitOf(outer, passengers)}`]
      : [];
  const [base] = descent.bases?.[kind] ?? [];
  const exit = base && draw.chance(30) ? `return ${base};` : exitOf(outer, passengers);

  const { number: elements = [], ...values } = descent.elements ?? {};
  const numbers =
    isPlain && elements.length > 0 && draw.chance(70) ? elements : [...outer.numbers, ...elements, ...elements];
  const scope = { ...outer, numbers, values, sibling: descent.sibling };
  scope.variableOf = (own) => `log«<${TYPES[own]}>»(${valueOf(scope, own)})`;
  scope.call = (next = descent.next) => {
    const own = next.map((code) => (code.startsWith("...") ? code : withEffect(scope, code)));
    if (scope.isTypeScript && own.length > 0 && !own[0].startsWith("...") && draw.chance(2)) {
      own[0] = `${EXPECT_ERROR}log«<unknown>»(${own[0]})`;
    }
    const list = [...own, ...passengers.flatMap((passenger) => passenger.next(scope))].join(", ");
    if (isPlain || callee.includes(".") || descent.typeParameters || draw.chance(94)) return `${callee}(${list})`;
    return draw.pick(
      `${callee}.call(undefined, ${list})`,
      `${callee}?.(${list})`,
      scope.isTyped ? `(${callee})(${list})` : `${callee}(...[${list}])`,
    );
  };
  const middle = extras(scope, scope.collector ? 90 : 30);
  if (scope.isTypeScript && kind !== "void" && draw.chance(6)) {
    scope.localType = "Local";
    middle.push(`type Local = ${TYPES[kind]};`);
  }
  const last = () => shape.step(scope);
  const other = () =>
    draw.oneOf(
      last,
      () => tailStep(scope),
      () => [exitOf(scope, passengers)],
    );
  // The block keeps the names of two steps apart.
  const apart = () => {
    const lines = other();
    return lines.length > 1 ? block("", lines) : lines;
  };
  const step = !isPlain && draw.chance(35) ? enclosed(scope, last, apart) : last();
  const early = !isPlain && draw.chance(10) ? [`if (${testOf(scope)}) ${exitOf(scope, passengers)}`] : [];
  const body = guarded(outer, descent.tests, exit, [...(descent.opening ?? []), ...middle, ...early, ...step]);
  return [...opening, ...earlier, ...body, ...(kind === "void" && draw.chance(5) ? ["return;"] : [])];
}

function build(draw, number, dialect) {
  const { isTyped, isTypeScript, isJSDoc } = dialect;
  const shape = draw.pick(...SHAPES);
  const { isPlain = false } = shape;
  const kind = draw.pick(...shape.kinds);
  const inputs = inputsFor(draw, dialect);
  const descent = draw.pick(...shape.descents.filter((one) => !isJSDoc || one !== chainOfReceivers))(
    draw,
    inputs,
    kind,
  );
  const host = hostFor(draw, `${draw.pick("walk", "walk", "walk", "größe")}${number}`, descent.receiver, isJSDoc);
  const counter = `calls${number}`;
  const scope = {
    ...{
      draw,
      isTyped,
      isTypeScript,
      isJSDoc,
      isPlain,
      kind,
      counter,
      variable: descent.variable,
      hasArguments: host.hasArguments,
    },
    effects: isPlain ? 0 : draw.pick(0, 0, 10, 30),
    numbers: [...(descent.numbers ?? [counter]), ...(!isPlain && draw.chance(15) ? [counter] : [])],
    values: {},
    freeNames: ["terms", "pending", "term", "base", "stack", "next", "frame", "current"],
    labels: 0,
  };
  const accumulates = kind !== "void" && draw.chance(shape.step === tailStep ? 70 : isPlain ? 0 : 5);
  const passengers = descent.takesNoMore
    ? []
    : [
        ...(accumulates ? [accumulator(scope, inputs, kind)] : []),
        ...(isPlain ? [] : passengersFor(scope, inputs, descent)),
      ];
  scope.numbers = [scope, host, ...passengers].flatMap(({ numbers = [] }) => numbers);
  scope.collector = passengers.find(({ collector }) => collector)?.collector;

  const slots = [descent, ...passengers].flatMap(({ parameters }) => parameters);
  const parameters = slots.flatMap(({ code }) => code ?? []);
  const { typeParameters = "" } = descent;
  // Nothing but a cast gives a branded result, so a rewrite that drops one stops compiling.
  const isBranded = isTyped && shape.step === simpleStep && ARITHMETIC.includes(kind) && draw.chance(10);
  const resultType = isBranded ? `${TYPES[kind]} & Brand` : TYPES[kind];
  const result = `«: ${resultType}»`;
  const body = bodyOf(scope, shape, descent, passengers, host.callee).map((line) =>
    isBranded ? line.replace(/return (.*);$/, (_, value) => `return ${cast(scope, value, resultType)};`) : line,
  );
  const signature = `${typeParameters}(${parameters.join(", ")})${result}`;
  const declared = host.declare({ signature, body, parameters, typeParameters, result });
  const doc = isJSDoc ? [docOf({ parameters, typeParameters, resultType })] : [];
  const hasCounter = declared.some((line) => line.includes(counter));
  // Code that adds takes its counter for a number.
  const adds = declared.some((line) => line.includes("+"));
  const inputOf = ({ input }) => String(input()).replace(SPELT_COUNT, adds ? "5" : "$&");
  return {
    number,
    code: layOut(draw, [...(hasCounter ? [`let ${counter} = 0;`] : []), ...doc, ...declared], dialect),
    entry: host.entry,
    subject: host.subject,
    state: hasCounter ? counter : "0",
    inputs: Array.from({ length: INPUTS_PER_PROGRAM }, () => slots.map(inputOf).join(", ")),
  };
}

const sampleOf = async (make, seed) => (await fc.sample(fromChoices(make), { seed, numRuns: 1 }))[0];

/** Neighbouring seeds would give related first choices. */
const scrambled = (seed, number) => Math.imul(number + 1, 0x9e3779b1) ^ Math.imul(seed + 1, 0x85ebca6b);

const AFTER_ES2015 = /\?\?|\?\.|\dn\b| \*\*\s|\bclass\b|\bcatch\b(?![^{]*\(error)/;

export async function programFor(seed, number, dialect) {
  for (let attempt = 0; ; attempt++) {
    const program = await sampleOf((draw) => build(draw, number, dialect), scrambled(seed + attempt * 1000, number));
    if (!dialect.ecmaVersion || !AFTER_ES2015.test(program.code)) return program;
  }
}

export const dialectFor = (seed, batch) => sampleOf((draw) => dialectOf(draw, batch), ~scrambled(seed, batch));
