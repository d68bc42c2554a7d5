// Places where the code around a twin's calls, and not the calls themselves, could change what a program does.
import { it } from "vitest";
import { expectSameTrace } from "./support.js";

const ID = "\nfunction id(x) { return log(x); }";

it.each(
  Object.entries({
    "a method of `super` gets its receiver where a twin cannot yield": `
      class A { m() { return log(this.n); } }
      class B extends A {
        n = 1;
        inAsync() { id(0); (async () => [super.m(), await super["m"]?.(), super.none?.()])(); }
        inDefault(a = super.m(), b = super.m\`\`, c = (super.m)()) { return id([a, b, c]); }
        inClass() { return id(Object.keys(class { static [super.m()]; })); }
        inDelete() { id(0); return delete super.m()?.x; }
      }
      for (const name of ["inAsync", "inDefault", "inClass", "inDelete"]) attempt(() => new B()[name]());`,
    "a call of `this` has no receiver": `
      class A { constructor() { return function () { return typeof this; }; } }
      class B extends A { constructor() { super(); ((a = this()) => id([a, this()]))(); } }
      attempt(() => typeof new B());`,
    "a curried function does not join the next line": `
      const f = (a) => (b) => { id(b) }
      [1].forEach(id)
      const g = (a) => id(a) && ((b) => id(b)) && function () { id(a) }
      class A {
        field = (a) => (b) => { id(b) }
        ["next"] = 3
      }
      attempt(() => [f(1)(2), g(4)(), new A().next])`,
    "a tag gets the same strings in defaults, classes and functions that are not compiled": `
      const seen = new Set(), tag = (strings) => seen.add(strings).size;
      function f(n, a = tag\`a\`) {
        class K { field = tag\`b\`; get g() { return tag\`c\`; } *items() { yield tag\`d\${yield}\`; } }
        id([a, new K().field, new K().g, ...new K().items()]);
        if (n) f(n - 1);
      }
      attempt(() => f(4));`,
    "sloppy code keeps the names that strict code reserves": `
      function package({ let }) { return id(let); } function static() { return package({ let: 1 }); }
      attempt(static);`,
    "a target in parentheses gives a function no name": `
      let a, b; [(a) = () => id(1), b = () => id(2)] = [];
      log(a.name, b.name);`,
  }),
)("%s", (_, source) => expectSameTrace(source + ID));

it.each(["sample.jsx", "sample.tsx"])("an attribute names its function in %s", (filename) =>
  expectSameTrace(
    `const h = (tag, props, child) => [...Object.values(props), child].map((fn) => fn.name);
    attempt(() => <a onClick={() => id(1)} data-x={function () { id(2); }}>{() => id(3)}</a>);${ID}`,
    filename,
  ),
);
