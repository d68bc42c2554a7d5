// The statements that recurse, for each shape of recursion. `scope.call()` writes a recursive call.
import { cast } from "./annotations.js";
import { baseOf, combined, grouped, otherWork, simpleWork, testOf, TYPES, valueOf } from "./expressions.js";
import { block } from "./statements.js";

const returning = (code) => [`return ${code};`];
const number = (scope) => valueOf(scope, "number");

export function tailStep(scope) {
  const { draw, kind, call } = scope;
  if (kind === "void") {
    return [draw.pick(`${call()};`, `${call()};`, `return ${call()};`, `if (${testOf(scope)}) ${call()};`)];
  }
  const value = () => grouped(valueOf(scope, kind));
  const wrapped = () =>
    draw.oneOf(
      () => `${testOf(scope)} ? ${call()} : ${draw.chance(50) ? call() : value()}`,
      () => `${scope.variableOf(kind)} ${draw.pick("&&", "||")} ${call()}`,
      () => `${scope.variableOf(kind)} && (${scope.variableOf(kind)} || ${call()})`,
      () => `(log(${number(scope)}), ${call()})`,
      () => `(${call()}« ${draw.pick("as", "satisfies")} ${TYPES[kind]}»)`,
      kind === "maybe" && (() => `${scope.variableOf(kind)} ?? ${call()}`),
    );
  return returning(draw.chance(65) ? call() : wrapped());
}

/** Now and then, an assertion around the code. */
function asserted(scope, code) {
  const { draw, kind, isTyped, localType } = scope;
  if (!localType && !(isTyped && draw.chance(8))) return code;
  const type = localType ?? TYPES[kind];
  return draw.pick(cast(scope, code, type), cast(scope, code, type), `(${code})«!»`, `((${code})« satisfies ${type}»)`);
}

export function storedStep(scope) {
  const { draw, kind, call, localType } = scope;
  const annotation = draw.pick("", `«: ${localType ?? TYPES[kind]}»`);
  return [
    `${draw.pick("const", "const", "let")} found${annotation} = ${call()};`,
    `return ${asserted(scope, "found")};`,
  ];
}

export function simpleStep(scope) {
  const { draw, kind, call } = scope;
  if (draw.chance(80)) return returning(asserted(scope, simpleWork(scope, kind, asserted(scope, call()))));
  const work = simpleWork(scope, kind, "deeper");
  const twice = kind === "number" && draw.chance(30);
  return [
    `const deeper${scope.localType ? `«: ${scope.localType}»` : ""} = ${call()};`,
    ...returning(twice ? `(${work}) / deeper` : work),
  ];
}

export function linearStep(scope) {
  const { draw, kind, call } = scope;
  const after = () => draw.pick(`log(${number(scope)});`, `risky(${number(scope)});`, `log(${scope.counter}++);`);
  if (kind === "void") {
    return draw.pick([`${call()};`, after()], [`if (${testOf(scope)}) ${call()};`, after(), after()]);
  }
  const work = (hole) => draw.pick(simpleWork, otherWork)(scope, kind, hole);
  return draw.oneOf(
    () => returning(asserted(scope, otherWork(scope, kind, asserted(scope, call())))),
    () => returning(otherWork(scope, kind, grouped(work(call())))),
    () => [`const inner = ${call()};`, after(), ...returning(work("inner"))],
    () => [`const inner = ${call()};`, `if (${testOf(scope)}) return inner;`, ...returning(work("inner"))],
    () => [
      `const before = ${number(scope)}, inner = ${call()}, later = ${number(scope)};`,
      "log(before, later);",
      ...returning("inner"),
    ],
    () => [
      `let inner«: ${TYPES[kind]}» = log«<${TYPES[kind]}>»(${baseOf(scope, kind)});`,
      ...block(`if (${testOf(scope)})`, [`inner = ${call()};`]),
      after(),
      ...returning(work("inner")),
    ],
    () => [`${call()};`, ...returning(valueOf(scope, kind))],
    kind === "array" && (() => [`const inner = ${call()};`, `inner.push(${number(scope)});`, ...returning("inner")]),
    (kind === "number" || kind === "string") &&
      (() => [`let inner«: ${kind}» = ${valueOf(scope, kind)};`, `inner += ${call()};`, ...returning("inner")]),
  );
}

export function branchingStep(scope) {
  const { draw, kind, call, sibling } = scope;
  const [first, second] = draw.chance(80) ? [call(), call(sibling)] : [call(sibling), call()];
  const visit = `log(${number(scope)});`;
  if (kind === "void") {
    const calls = [`${first};`, `${second};`];
    return calls.toSpliced(draw.below(3), 0, visit);
  }
  const both = () => combined(scope, kind, first, second);
  return draw.oneOf(
    () => returning(both()),
    () => returning(both()),
    () => returning(simpleWork(scope, kind, `(${both()})`)),
    () => [`const one = ${first};`, visit, `const two = ${second};`, ...returning(combined(scope, kind, "one", "two"))],
    () => [`const one = ${first};`, `if (${testOf(scope)}) return one;`, ...returning(second)],
  );
}

export function traversalStep(scope) {
  const { draw, kind } = scope;
  const call = scope.call(["child"]);
  const loop = (lines) =>
    draw.oneOf(
      () => block("for (const child of node.children)", lines),
      () => block("for (const child of node.children)", lines),
      () => block("for (const child of [node.left, node.right])", lines),
      () => block("for (let at = 0; at < node.children.length; at++)", ["const child = node.children[at];", ...lines]),
      () => block("for (const child of watchedItems(node.children))", lines),
    );
  const aside = () =>
    draw.pick(
      [],
      [],
      [],
      [`log(${number(scope)});`],
      [`if (${testOf(scope)}) ${draw.pick("continue", "break")};`],
      [`if (${testOf(scope)}) node.children.pop();`],
      ["if (node.left && node.children.length < 3) node.children.push(node.left);"],
    );
  if (kind === "void") {
    return [
      ...draw.pick([], ["log(node.value);"], ["risky(node.value);"]),
      ...draw.oneOf(
        () => loop([`${call};`]),
        () => loop([...aside(), `${call};`, ...aside()]),
        () => loop(block("try", [`${call};`, draw.pick("} catch {", "} finally {"), "log(node.value);"])),
        () => block("node.children.forEach((child) =>", [`${call};`], "});"),
      ),
      ...draw.pick([], [], ['log("left", node.value);']),
    ];
  }
  const seed = `log«<${TYPES[kind]}>»(${baseOf(scope, kind)})`;
  const join = (right) => combined(scope, kind, "sum", right);
  return draw.oneOf(
    () => [`let sum = ${seed};`, ...loop([...aside(), `sum = ${join(call)};`]), ...returning("sum")],
    () => [...loop([`const found = ${call};`, "if (found) return found;"]), ...returning(baseOf(scope, kind))],
    () => returning(`node.children.reduce((sum, child) => ${join(call)}, ${seed})`),
    () => returning(`node.children.map((child) => ${call}).reduce((sum, part) => ${join("part")}, ${seed})`),
    () =>
      returning(
        `node.children.${draw.pick("some", "every")}((child) => ${call}) ? ${seed} : ${grouped(valueOf(scope, kind))}`,
      ),
    kind === "array" && (() => returning(`[node.value, ...node.children.flatMap((child) => ${call})]`)),
  );
}
