// One function for each form of the accumulator, and the tail call that a person would write in its place.

export const DEPTH_CASES = {
  regrouped: {
    source: `function f(n: bigint): bigint {
      return n === 0n ? 0n : n + f(n - 1n);
    }`,
    byHand: `function loop(n, acc) {
      return n === 0n ? acc : loop(n - 1n, acc + n);
    }
    const f = (n) => loop(n, 0n);`,
    argument: "BigInt(size)",
  },
  "the same operation at every level": {
    source: `function f(list) {
      return list === null ? 0 : 1 + f(list.tail);
    }`,
    byHand: `function loop(list, acc) {
      return list === null ? acc : loop(list.tail, 1 + acc);
    }
    const f = (list) => loop(list, 0);`,
    argument: "Array.from({ length: size }).reduce((tail) => ({ tail }), null)",
  },
  "counting up": {
    source: `function f(n: number): number {
      return n === 0 ? 1 : n * f(n - 1);
    }`,
    byHand: `function loop(n, acc) {
      return n === 0 ? acc : loop(n - 1, acc * n);
    }
    const f = (n) => loop(n, 1);`,
    argument: "size",
  },
  "from the far end": {
    source: `function f(xs: number[]): number {
      return xs.length === 0 ? 0 : xs[0] + f(xs.slice(1));
    }`,
    byHand: `function loop(xs, acc) {
      return xs.length === 0 ? acc : loop(xs.slice(1), acc + xs[0]);
    }
    const f = (xs) => loop(xs, 0);`,
    argument: "Array(size).fill(1)",
  },
};
