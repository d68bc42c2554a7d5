// The languages and styles of programs. One batch shares a dialect, since the rewrites take their style from the file.

const TYPES = {
  List: "{ value: number; next: List | null }",
  Tree: "{ value: number; left: Tree | null; right: Tree | null; children: Tree[] }",
  Parcel: '{ kind: "box"; content: Parcel } | { kind: "gift"; content: number }',
  Brand: "{ readonly isChecked: true }",
};
const TYPESCRIPT_PRELUDE = [
  ...Object.entries(TYPES).map(([name, type]) =>
    name === "Parcel" ? `type ${name} = ${type}` : `interface ${name} ${type}`,
  ),
  "declare function risky<T>(value: T): T",
  "declare function watchedItems<T>(items: T[]): Iterable<T>",
];
const JSDOC_PRELUDE = [
  "// @ts-check",
  ...Object.entries(TYPES).map(([name, type]) => `/** @typedef {${type}} ${name} */`),
  "/** @type {{ risky: <T>(value: T) => T, watchedItems: <T>(items: T[]) => Iterable<T> }} */",
  "const { risky, watchedItems } = Object(globalThis)",
];

const FIELDS = ["value", "next", "left", "right", "children", "kind", "content", "by"];
/** The ways for a file to say that reading a property or converting a value may run code. */
const PROXY = "new Proxy({}, {})";
const MEMBERS = `void { valueOf() {}, ${FIELDS.map((name) => `get ${name}() { return 0 }`).join(", ")} }`;

const TYPESCRIPT = { filename: "generated.ts", isTyped: true, isTypeScript: true, prelude: TYPESCRIPT_PRELUDE };
const JAVASCRIPT = { filename: "generated.js", prelude: [] };
const LANGUAGES = [
  TYPESCRIPT,
  JAVASCRIPT,
  { ...JAVASCRIPT, isTyped: true, isJSDoc: true, prelude: JSDOC_PRELUDE },
  { ...JAVASCRIPT, filename: "generated.cjs", isStrict: false },
  TYPESCRIPT,
  { ...JAVASCRIPT, hasHooks: true, prelude: [MEMBERS] },
  { ...JAVASCRIPT, ecmaVersion: 2015 },
  TYPESCRIPT,
  { ...JAVASCRIPT, hasHooks: true, prelude: [PROXY] },
  TYPESCRIPT,
];

export function dialectOf(draw, batch) {
  const { prelude, ...language } = LANGUAGES[batch % LANGUAGES.length];
  const lineEnd = draw.pick("\n", "\n", "\n", "\r\n");
  return {
    isStrict: true,
    ...language,
    indent: draw.pick("  ", "  ", "    ", "\t"),
    hasSemicolons: draw.chance(65),
    lineEnd,
    prelude: prelude.map((line) => line + lineEnd).join(""),
  };
}
