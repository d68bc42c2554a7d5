// Statements around the recursion. A statement is an array of lines, which the layout indents.
import { testOf, valueOf } from "./expressions.js";

export const block = (head, lines, tail = "}") => [`${head} {`.trim(), ...lines, tail];

/** Adds what it declares to the scope. The names are ones that a rewrite would like for itself. */
export function sideStatement(scope) {
  const { draw, counter, collector, variable } = scope;
  const number = () => valueOf(scope, "number");
  const declaring = (make) => () => {
    const name = scope.freeNames.splice(draw.below(scope.freeNames.length), 1)[0];
    if (!name) return [`log(${number()});`];
    const [lines, use = name] = make(name);
    scope.numbers = [...scope.numbers, use];
    return lines;
  };
  const capture = () => [`${collector}.push(() => ${draw.pick(...scope.numbers, variable ? `${variable}++` : "0")});`];
  return draw.oneOf(
    () => [`log(${number()});`],
    () => [`${counter} += 1;`],
    () => [`if (${testOf(scope)}) ${draw.pick(`risky(${number()})`, `throw new Error(String(${number()}))`)};`],
    declaring((name) => [[`const ${name} = ${number()};`]]),
    declaring((name) => [[`${draw.pick("let", "var")} ${name} = ${number()};`, `${name} += 1;`]]),
    declaring((name) => [
      [`${draw.pick("let", "var")} ${name}«: number | undefined»;`, `if (${testOf(scope)}) ${name} = ${number()};`],
      `(${name} ?? 9)`,
    ]),
    declaring((name) => [[`const ${name} = ()«: number» => ${number()};`], `${name}()`]),
    declaring((name) => [block(`function ${name}()«: number»`, [`return ${counter}++;`]), `${name}()`]),
    () =>
      block("for (let round = 0; round < 3; round++)", [
        `if (${testOf(scope)}) ${draw.pick("break", "continue")};`,
        "log(round);",
      ]),
    () => block("try", [`risky(${number()});`, "} catch {", 'log("caught");']),
    collector && capture,
    collector && capture,
    collector && capture,
    variable && (() => [`if (${testOf(scope)}) ${variable} -= 1;`]),
    !scope.isTyped &&
      draw.chance(30) &&
      (() => [draw.pick("log(typeof this);", scope.hasArguments ? "log(arguments.length, arguments[0]);" : "log(0);")]),
  );
}

/** Puts the function's last statements inside something. `other` makes different last statements. */
export function enclosed(scope, last, other) {
  const { draw, variable } = scope;
  const number = () => draw.pick(...scope.numbers);
  const leaving = (lines) => (scope.kind === "void" ? [...lines, draw.pick("return;", "break;")] : lines);
  const thenOther = (lines) => [...lines, ...(scope.kind === "void" && draw.chance(50) ? [] : other())];
  const returning = () => (scope.kind === "void" ? [...last(), "return;"] : last());
  return draw.oneOf(
    () => block(`if (${testOf(scope)})`, [...last(), "} else {", ...other()]),
    () => thenOther(block(`if (${testOf(scope)})`, returning())),
    () => thenOther(block(`if (${testOf(scope)})`, returning())),
    () =>
      block(`switch (${number()} % 3)`, [
        ...block("case 0:", leaving(last())),
        ...draw.pick([], ["case 1:"], ["case 1:", 'log("falls");']),
        ...block("default:", other()),
      ]),
    () =>
      thenOther(block(`switch (${number()} % 2)`, block("case 0:", [`if (${testOf(scope)}) break;`, ...returning()]))),
    () =>
      thenOther(
        block(
          draw.pick("for (let turn = 0; turn < 2; turn++)", "for (const turn of [0, 1])", "for (const turn in [0, 1])"),
          block(`if (Number(turn) + ${number()} > 2)`, returning()),
        ),
      ),
    () => {
      const label = draw.pick("outer", "loop", "recur") + "_".repeat(scope.labels++);
      return thenOther(block(`${label}:`, [`if (${testOf(scope)}) break ${label};`, ...returning()]));
    },
    () => block("try", [`risky(${number()});`, ...other(), `} catch${draw.pick("", " (error)")} {`, ...last()]),
    () => block("try", [...last(), ...draw.pick(["} catch {", ...other()], ["} finally {", `log(${number()});`])]),
    () => block("try", [`risky(${number()});`, "} finally {", ...last()]),
    variable &&
      (() => [
        `const outer${++scope.labels} = ${variable};`,
        ...block("", [`const ${variable}«: number» = outer${scope.labels};`, ...last()]),
      ]),
  );
}
