export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Pairs the samples of each round, which met much the same load on the machine. */
export const ratioOf = (samples, baseline, key, baselineKey = key) =>
  median(samples.map((sample, round) => sample[key] / baseline[round][baselineKey]));

export const medianOf = (samples, key) => median(samples.map((sample) => sample[key]));

export const milliseconds = (samples, key) => `${medianOf(samples, key).toFixed(1)} ms`;

export function printFigure(label, value, { unit = "×", atMost, detail = "" } = {}) {
  const verdict = atMost === undefined ? "" : `${value <= atMost ? "meets" : "MISSES"} ${atMost}${unit}`;
  const figure = value.toFixed(2).padStart(8) + unit.padEnd(3);
  console.log(`  ${label.padEnd(50)}${figure} ${verdict.padEnd(13)} ${detail}`.trimEnd());
}
