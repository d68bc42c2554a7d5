// Random walks over trees and graphs, built from a seed. Each is a function `walk`, with probes that run it.

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (count) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return Math.floor(((state >>> 0) / 2 ** 32) * count);
  };
  const pick = (...options) => options[below(options.length)];
  return { below, pick, maybe: (code) => pick(code, "") };
}

/** `use` is a statement that takes in a call's result, and `whole` an expression that does so for a list. */
function kindsFrom({ pick, maybe }) {
  const joins = (operator) => (own, calls) => [own, ...calls].join(` ${operator} `);
  return [
    { type: "void", stop: "", own: "", use: (call) => `${call};`, last: maybe("return;") },
    {
      type: "Tree | null",
      stop: "null",
      own: "if (node.id === goal) return node;",
      use: (call) =>
        `{ const found = ${call}; if (${pick("found", "found !== null", "found != null")}) return found; }`,
      last: "return null;",
    },
    {
      type: "boolean",
      stop: pick("true", "node.id > 3"),
      own: "if (node.id === goal) return false;",
      use: (call) => `if (!${call}) return false;`,
      last: "return true;",
      term: "log(node.id) !== goal",
      join: joins("&&"),
      whole: (list, call) => pick(`${list}.every((child) => ${call})`, `!${list}.some((child) => !${call})`),
    },
    {
      type: "boolean",
      stop: "false",
      own: "if (node.id === goal) return true;",
      use: (call) => `if (${call}) return true;`,
      last: "return false;",
      term: "log(node.id) === goal",
      join: joins("||"),
      whole: (list, call) =>
        `${list}.some((child) => ${pick(call, `child.id !== 2 && ${call}`, `log(child.id) === 5 || ${call}`)})`,
    },
    {
      type: "number",
      stop: pick("0", "7"),
      own: `let total = ${pick("0", "node.id")}; ${maybe("if (node.id > 2) total++;")}`,
      use: (call) => pick(`total += ${call};`, `total = total + ${call};`, `total += ${call} + 1;`),
      last: pick("return total;", "return node.id + total;"),
      term: "1",
      join: (own, calls) => pick([own, ...calls], [...calls, own]).join(" + "),
      whole: (list, call) =>
        pick(
          `${list}.reduce((sum, child) => sum + ${call}, 2)`,
          `${list}.map((child) => ${call}).reduce((a, b) => a + b, 0)`,
        ),
    },
    {
      type: "string",
      stop: pick('""', '"x"'),
      own: "let text = `<${node.id}`;",
      use: (call) => pick(`text += ${call};`, `text += "," + ${call};`),
      last: pick("return text;", "return text;", 'return text + ">";'),
      term: "`(${node.id})`",
      join: joins("+"),
      whole: (list, call) => `${list}.map((child) => ${call}).join("")`,
    },
    {
      type: "number[]",
      stop: pick("[]", "[0, node.id]"),
      own: `let all«: number[]» = ${pick("[]", "[node.id]")};`,
      use: (call) => pick(`all.push(...${call});`, `all = all.concat(${call});`, `all = [...all, ...${call}];`),
      last: "return all;",
      term: "[node.id]",
      join: (own, calls) => pick(`${own}.concat(${calls})`, `[...${own}, ${calls.map((call) => `...${call}`)}]`),
      whole: (list, call) => `${list}.flatMap((child) => ${call})`,
    },
  ];
}

function loopOver(random, kind, callOn) {
  const { pick, maybe } = random;
  const list = pick("node.kids", "node.kids", "Object.values(node.named)");
  const visit = (child) => {
    const use = kind.use(callOn(child)).replace(/^\{ (.*) \}$/, "$1");
    const test = pick(`${child}.id % 3 !== 0`, `!seen.has(${child})`, `log(${child}.id) > 1`);
    return pick(
      use,
      use,
      `if (${test}) { ${use} }`,
      `if (${test}) { ${use} } else log(0);`,
      `${maybe(`log(${child}.id);`)} ${use} ${maybe("log(1);")}`,
    );
  };
  const skip = maybe("if (child.id === 4) continue;");
  const loops = [
    () => `for (const child of ${list}) { ${skip} ${visit("child")} }`,
    () => `for (let i = ${pick(0, 0, 1)}; i < node.kids.length; i++) { ${visit("node.kids[i]")} }`,
    () => `for (const key in node.named) { const child = node.named[key]; ${skip} ${visit("child")} }`,
    () => `if (node.left) { ${kind.use(callOn("node.left"))} }\n if (node.right) { ${kind.use(callOn("node.right"))} }`,
  ];
  if (!/return/.test(kind.use(""))) {
    loops.push(() => `${list}.forEach((child) => { ${skip.replace("continue", "return")} ${visit("child")} });`);
  }
  return pick(...loops)();
}

function bodyOf(random, kind, callOn) {
  const { pick, maybe } = random;
  const loop = () => loopOver(random, kind, callOn);
  const start = [
    maybe(`if (node.id === 6) return ${kind.stop}; // a dead end`),
    pick("", "log(node.id, depth);", "// Each node once.\nseen.add(node);", "seen.add(node); log(node.id);"),
  ];
  if (kind.join && pick(true, false)) {
    const over = (list) => kind.whole(list, callOn("child"));
    const parts = pick([over("node.kids")], [over("node.kids"), over("Object.values(node.named)")]);
    const pair = `if (node.left && node.right) return ${kind.join(kind.term, ["node.left", "node.right"].map(callOn))};`;
    return [...start, maybe(pair), `return ${kind.join(kind.term, parts)};`];
  }
  const children = pick(
    loop,
    loop,
    // In the tall tree only one of them finds a child, or the walk would take for ever.
    () =>
      `${loop()}\n${loopOver(random, kind, callOn).replaceAll("node.kids", "Object.values(node.named)").replaceAll("node.right", "node.left")}`,
    () => `if (node.id % 2) { ${loop()} } else { log(2); ${maybe(loop())} }`,
    () =>
      `switch (node.id % 3) {\ncase 0: ${loop()} ${pick("break;", "break;", "")}\ncase 1: log(3); break;\ndefault: ${loop()}\n}`,
  );
  return [...start, kind.own, children(), pick("", "", "", "log(4);"), kind.last];
}

const SUPPORT = `«interface Tree { id: number; kids: Tree[]; named: Record<string, Tree>; left?: Tree; right?: Tree }»
const make = (id«: number», kids«: Tree[]» = [])«: Tree» => ({ id, kids, named: { ...kids.slice(1) }« as never», left: kids.at(-1), right: kids[0] });`;

/** Some nodes are shared, so that a test of `seen` matters. */
function treeCode({ below }) {
  const nodes = Array.from({ length: 7 }, (_, index) => {
    const kids = Array.from({ length: index && below(4) }, () => `all[${below(index)}]`);
    return `all.push(make(${1 + below(7)}, [${kids}]));`;
  });
  return `(() => { const all = []; ${nodes.join(" ")} return make(1, all.slice(-3)); })()`;
}

export function programOf(seed) {
  const random = randomFrom(seed);
  const { pick } = random;
  const kind = pick(...kindsFrom(random));
  const depth = pick("depth", "depth", "depth + 1");
  const isMethod = pick(true, false, false);
  const callOn = (child) => `${isMethod ? "this.#" : ""}walk(${child}, goal, seen, ${depth})`;
  const head = `walk(node«: Tree», goal«: number», seen«: Set<Tree>», depth«: number»)«: ${kind.type}»`;
  const definition = `${head} {\n${bodyOf(random, kind, callOn).filter(Boolean).join("\n")}\n}`;
  const declaration = isMethod
    ? `class Walker {\n#${definition}\nrun = this.#walk.bind(this);\n}\nexport const walk = new Walker().run;`
    : `export function ${definition}`;
  const isTypeScript = pick(true, false);
  const code = `${SUPPORT}\n${declaration}\n`.replace(/«(.*?)»/g, isTypeScript ? "$1" : "");
  const run = (tree, goal) => `walk(${tree}, ${goal}, new Set(), 0)`;
  const tall = "Array.from({ length: 20_000 }).reduce((kid) => ({ ...make(1, [kid]), left: undefined }), make(1))";
  return {
    filename: isTypeScript ? "sample.ts" : "sample.js",
    code,
    probes: [0, 3, 5].map((goal) => run(treeCode(random), goal)),
    deep: `void ${run(tall, 0)}`,
  };
}
