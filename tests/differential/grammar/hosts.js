// The ways to declare the function. `callee` is how it calls itself, `entry` how a test calls it, and `subject` the
// function whose `name` and `length` must stay.
import { block } from "./statements.js";

const asArrow = (head, body) => {
  const [, expression] = (body.length === 1 && /^return (.*);$/.exec(body[0])) || [];
  return expression ? [`${head} => ${expression};`] : block(`${head} =>`, body, "};");
};

const declaration = (name) => ({
  callee: name,
  hasArguments: true,
  declare: ({ signature, body }) => block(`export function ${name}${signature}`, body),
});

const arrow = (name) => ({
  callee: name,
  declare: ({ signature, body }) => asArrow(`export const ${name} = ${signature}`, body),
});

const namedExpression = (name) => ({
  callee: "self",
  hasArguments: true,
  declare: ({ signature, body }) => block(`export const ${name} = function self${signature}`, body, "};"),
});

const innerHelper = (name, draw) => ({
  callee: "go",
  declare({ signature, body, parameters, typeParameters, result }) {
    // The outer function takes the same names where it can, as people write it.
    const names = parameters.map((code, index) => /^(\.\.\.)?[\p{L}]+/u.exec(code)?.[0] ?? `given${index}`);
    const own = names.map((one) => (draw.chance(50) ? one : `${one}0`));
    const types = parameters.map((code) => /«\??: .*?»/.exec(code)?.[0] ?? "«: number»");
    const isOptional = (index) => / = /.test(parameters[index].replace(/\{.*?\}/, ""));
    const outer = own.map((one, index) => one + (isOptional(index) ? types[index].replace("«:", "«?:") : types[index]));
    const helper = draw.chance(70) ? asArrow(`const go = ${signature}`, body) : block(`function go${signature}`, body);
    const passed = own.map((one) => (!one.startsWith("...") && draw.chance(15) ? `log(${one})` : one));
    return block(`export function ${name}${typeParameters}(${outer.join(", ")})${result}`, [
      ...helper,
      `return go(${passed.join(", ")});`,
    ]);
  },
});

const objectMethod = (name, draw) => ({
  callee: draw.pick("this.run", `${name}.run`),
  entry: `${name}.run`,
  hasArguments: true,
  declare: ({ signature, body }) => block(`export const ${name} =`, block(`run${signature}`, body, "},"), "};"),
});

function classMember(name, draw, receiver = "this") {
  const [modifier, member] = draw.pick(["", "#run"], ["", "#run"], ["«private »", "run"], ["", "run"]);
  const isField = receiver === "this" && draw.chance(15);
  const instance = `new ${name}(2, new ${name}(0.1, new ${name}(3, new ${name}(-0, null))))`;
  const isHidden = member.startsWith("#");
  return {
    callee: `${receiver}.${member}`,
    entry: isHidden ? `${instance}.expose()` : `${instance}.run`,
    subject: isHidden ? `${instance}.subject()` : undefined,
    numbers: ["this.value"],
    hasArguments: !isField,
    declare: ({ signature, body }) =>
      block(`${draw.pick("export ", "")}class ${name}`, [
        "value«: number»;",
        `next«: ${name} | null»;`,
        ...block(`constructor(value«: number», next«: ${name} | null»)`, ["this.value = value;", "this.next = next;"]),
        ...(isField
          ? asArrow(`${modifier}${member} = ${signature}`, body)
          : block(modifier + member + signature, body)),
        ...(isHidden ? block("expose()«: unknown»", ["return this.#run.bind(this);"]) : []),
        ...(isHidden ? block("subject()«: unknown»", ["return this.#run;"]) : []),
      ]),
  };
}

const staticMethod = (name) => ({
  callee: `${name}.run`,
  entry: `${name}.run`,
  hasArguments: true,
  declare: ({ signature, body }) => block(`export class ${name}`, block(`static run${signature}`, body)),
});

export function hostFor(draw, name, receiver, isPlainOnly) {
  const plain = [declaration, declaration, declaration, declaration, declaration, arrow, arrow, namedExpression];
  const make = receiver
    ? classMember
    : draw.pick(...plain, ...(isPlainOnly ? [] : [innerHelper, innerHelper, objectMethod, classMember, staticMethod]));
  const host = make(name, draw, receiver);
  const entry = host.entry ?? name;
  return { ...host, entry, subject: host.subject ?? entry };
}
