// Each case has its plain source, what a person would write to run at any depth, and a driver that declares `run()`.

const DRIVER = `function drive(steps) {
  const waiting = [];
  for (let value; ; ) {
    const step = steps.next(value);
    if (!step.done) waiting.push(steps);
    value = step.done ? step.value : undefined;
    steps = step.done ? waiting.pop() : step.value;
    if (!steps) return value;
  }
}`;

/** Writes both versions of a source in which `«call»` is a recursive call. */
const versions = (entry, text) => ({
  source: `/** @stacksafe */\n${text.replace(/[«»]/g, "")}`,
  byHand: `${text
    .replace(/«(.*?)»/g, "(yield $1)")
    .replaceAll("function ", "function* ")
    .replace(new RegExp(`\\b${entry}\\(`, "g"), "steps(")}
    ${DRIVER}
    const ${entry} = (input) => drive(steps(input));`,
});

export const RECURSIONS = {
  "tree sum": {
    ...versions(
      "sum",
      "function sum(tree) { return tree === null ? 0 : tree.value + «sum(tree.left)» + «sum(tree.right)»; }",
    ),
    atMost: 1.4,
    shallow:
      "const grow = (n) => (n ? { value: n, left: grow(n - 1), right: grow(n - 1) } : null); const input = grow(14);",
    deep: "let input = null; for (let n = 0; n < size; n++) input = { value: 1, left: input, right: null };",
    run: "sum(input)",
  },
  clone: {
    ...versions(
      "clone",
      `function clone(value) {
      if (typeof value !== "object" || value === null) return value;
      const copy = Array.isArray(value) ? [] : {};
      for (const key of Object.keys(value)) copy[key] = «clone(value[key])»;
      return copy;
    }`,
    ),
    atMost: 1.2,
    shallow: `const grow = (n) => (n ? { id: n, name: "part", parts: [grow(n - 1), grow(n - 1)] } : null); const input = grow(10);`,
    deep: `let input = null; for (let n = 0; n < size; n++) input = { id: n, name: "part", next: input };`,
    run: "clone(input).id",
  },
  parser: {
    ...versions(
      "sum",
      `function sum(state) {
      let total = «product(state)»;
      while (state.text[state.at] === "+") { state.at++; total += «product(state)»; }
      return total;
    }
    function product(state) {
      let total = «atom(state)»;
      while (state.text[state.at] === "*") { state.at++; total *= «atom(state)»; }
      return total;
    }
    function atom(state) {
      const start = state.at;
      if (state.text[state.at++] === "(") { const inner = «sum(state)»; state.at++; return inner; }
      while (state.text[state.at] >= "0" && state.text[state.at] <= "9") state.at++;
      return Number(state.text.slice(start, state.at));
    }`,
    ),
    atMost: 1.2,
    shallow: 'const grow = (n) => (n ? `(${grow(n - 1)}+12*${grow(n - 1)})` : "345"); const input = grow(11) + ";";',
    deep: 'const input = "(1+".repeat(size) + "2" + ")".repeat(size) + ";";',
    run: "sum({ text: input, at: 0 })",
  },
  "walk with a callback": {
    source: `/** @stacksafe */
      function count(node) { return node.kids.reduce((total, kid) => total + count(kid), 1); }`,
    byHand: `function* steps(node) { let total = 1; for (const kid of node.kids) total += yield steps(kid); return total; }
      ${DRIVER}
      const count = (node) => drive(steps(node));`,
    atMost: 1.4,
    shallow: "const grow = (n) => ({ kids: n ? [grow(n - 1), grow(n - 1)] : [] }); const input = grow(13);",
    deep: "let input = { kids: [] }; for (let n = 0; n < size; n++) input = { kids: [input] };",
    run: "count(input)",
  },
};

export const TAIL = {
  source: `/** @tailrec */
    function total(link, sum = 0) { return link === null ? sum : total(link.next, sum + link.value); }`,
  byHand:
    "function total(link) { let sum = 0; for (; link !== null; link = link.next) sum += link.value; return sum; }",
  deep: "let input = null; for (let n = 0; n < size; n++) input = { value: 1, next: input };",
  run: "total(input)",
};
