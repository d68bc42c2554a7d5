import * as fc from "fast-check";

const naturals = (size) => fc.noBias(fc.nat(size - 1));

/** An arbitrary whose values `build` makes from a series of choices, each of which may depend on the earlier ones. */
export function fromChoices(build) {
  return fc.gen().map((generate) => {
    const below = (size) => generate(naturals, size);
    const pick = (...options) => options[below(options.length)];
    return build({
      below,
      pick,
      chance: (percent) => below(100) < percent,
      /** Runs one of the functions, and skips options that are `false`. */
      oneOf: (...options) => pick(...options.filter(Boolean))(),
      several: (most, make) => Array.from({ length: below(most + 1) }, (_, index) => make(index)),
    });
  });
}
