// Arguments, as source text. Typed programs get only what their types declare, and a program gets getters and
// objects that convert themselves only where its file declares some.

const list = (text) => text.split(" ");
const WHOLE = list("0 1 2 3 4 5 6 7 9 12 27");
const ODD = list(
  "-0 -1 -3 0.5 1.5 2.5 3.1 7.7 -0.5 -2.3 1e-20 -1e-20 1+2**-52 2-2**-52 3+2**-51 NaN Infinity -Infinity",
);
const FLOATS = list("0 -0 1 2 -3 0.1 0.2 0.3 0.7 1e100 -1e100 1e308 2**53 2**32+0.5 5e-324 NaN Infinity");
const STRINGS = list('"" "a" "bc" "12" "abcde" "é😀"');
const WILD = list('null undefined true "3" 2n [1] Symbol.iterator');
const LOUD = list('loud(1) loud(2) loud(0.1) loud("s") loud(3n)');

/** Stands for a counter that is given as text, where the finished program allows one. */
export const SPELT_COUNT = '"5"';

export function inputsFor(draw, { isTyped, hasHooks }) {
  const wild = hasHooks ? [...WILD, ...LOUD] : WILD;
  const tame = (make) => () => (!isTyped && draw.chance(12) ? draw.pick(...wild) : make());
  const record = (fields) => (hasHooks && draw.chance(40) ? `watched({ ${fields} })` : `({ ${fields} })`);
  const arrayOf = (make) => () => `[${draw.several(6, make).join(", ")}]`;
  const number = tame(() => draw.pick(...FLOATS));
  const string = tame(() => draw.pick(...STRINGS));
  const bigintCount = () => `${draw.pick(0, 1, 2, 3, 5, 8, 11, -1, -4)}n`;
  const bigint = tame(bigintCount);
  const nested = (last, wrap) => () => draw.several(6, () => wrap).reduce((inner, next) => next(inner), last);
  const amount = () => draw.pick(...(draw.chance(60) ? WHOLE : ODD));
  const count = () => (!isTyped && draw.chance(8) ? SPELT_COUNT : amount());
  const tree = (depth) => {
    const child = () => (depth > 0 && draw.chance(60) ? tree(depth - 1) : "null");
    const children = depth > 0 ? draw.several(3, () => tree(depth - 1)) : [];
    return record(`value: ${number()}, left: ${child()}, right: ${child()}, children: [${children.join(", ")}]`);
  };
  return {
    number,
    string,
    bigint,
    count,
    bigintCount,
    amount: tame(amount),
    index: () => draw.pick(0, 0, 0, 0, 0, 1, 2, 8, -1, 0.5, NaN),
    onlyText: () => draw.pick(...STRINGS),
    text: () => (!isTyped && draw.chance(12) ? draw.pick("null", "[1]", '["a", 2]') : draw.pick(...STRINGS)),
    boolean: () => draw.pick("true", "false"),
    maybe: () => (draw.chance(40) ? "undefined" : number()),
    maybeCount: () => (draw.chance(40) ? "undefined" : draw.pick(...FLOATS)),
    mixed: () => draw.oneOf(number, string),
    array: arrayOf(number),
    strings: arrayOf(string),
    bigints: arrayOf(bigint),
    list: nested("null", (next) => record(`value: ${number()}, next: ${next}`)),
    parcel: nested('({ kind: "gift", content: 7 })', (content) => record(`kind: "box", content: ${content}`)),
    range: () => record(`left: ${count()}${draw.pick("", ", by: 2")}`),
    tree: () => tree(draw.pick(0, 1, 2, 2)),
  };
}
