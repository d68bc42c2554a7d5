// Prints the figures of a set of passes, one for each package.

const MAX_ADDED_TOKENS = 90;

const isPlain = (fn) => !fn.isAsync && !fn.isOverridable && !fn.isBounded;

/**
 * `mayRemain` is what version 0.1.0 left over, with loops for 68 and 70 of 72. Unlike a percentage, it does not move
 * when a function turns out to be bounded. Other recursion is declined wherever it has no short form.
 */
const SHARES = [
  {
    title: "all-tail functions that become loops",
    mayRemain: { untyped: 4, typed: 2 },
    counts: (fn) => fn.kind === "all-tail" && isPlain(fn),
    succeeds: (fn) => fn.isLoop,
  },
  {
    title: "linear functions that become loops",
    counts: (fn) => fn.kind === "linear" && isPlain(fn),
    succeeds: (fn) => fn.isLoop,
  },
  {
    title: "traversals that get a suggestion",
    counts: (fn) => fn.kind === "traversal" && isPlain(fn) && !fn.isGenerator,
    succeeds: (fn) => fn.hasSuggestion,
  },
];

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

const column = (value) => String(value).padStart(7);

export const linesIn = (passes) => passes.reduce((total, { lines }) => total + lines, 0);

export function printPass({ name, mode, lines, reports, fixed, suggested }) {
  const stage = ({ rewritten, run }) => (run ? `${rewritten} (the workload runs ${run.length})` : rewritten);
  console.log(
    `${name} (${mode}): ${lines} lines, ${reports.length} reports; ` +
      `functions rewritten by fixes ${stage(fixed)}, with suggestions ${stage(suggested)}`,
  );
}

export function printRates(passes) {
  const lines = linesIn(passes);
  const rules = passes.flatMap(({ reports }) => reports.map(({ ruleId }) => ruleId));
  console.log(`Reports in ${lines} lines, and per 10,000 lines:`);
  for (const [rule, count] of [...tally(rules), ["all rules", rules.length]]) {
    console.log(`${column(count)}${column(((count / lines) * 10_000).toFixed(2))}  ${rule}`);
  }
  const kinds = tally(passes.flatMap(({ functions }) => functions.map(({ kind }) => kind)));
  console.log(`Recursive functions: ${kinds.map(([kind, count]) => `${count} ${kind}`).join(", ")}`);
}

/** Returns the targets that are missed. */
export function printShares(passes, mode) {
  const functions = passes.flatMap((pass) => pass.functions);
  return SHARES.flatMap(({ title, mayRemain, counts, succeeds }) => {
    const counted = functions.filter(counts);
    const rest = counted.filter((fn) => !succeeds(fn));
    const successes = counted.length - rest.length;
    const percent = (100 * successes) / counted.length;
    const figure = counted.length > 0 ? `${successes} of ${counted.length}, ${percent.toFixed(1)}%` : "none";
    const most = mayRemain?.[mode];
    const line = `${title}: ${figure}${most ? ` (at most ${most} may remain)` : ""}`;
    console.log(line);
    for (const [reason, count] of tally(rest.map((fn) => fn.reason))) console.log(`${column(count)}  ${reason}`);
    return !most || (successes > 0 && rest.length <= most) ? [] : [line];
  });
}

/** Returns the rewrites that are too long. */
export function printOffers(passes) {
  const offers = passes.flatMap((pass) => pass.offers);
  console.log("Rewrites on offer, and the most tokens that one adds:");
  for (const [kind, count] of tally(offers.map((offer) => offer.kind))) {
    const sizes = offers.filter((offer) => offer.kind === kind).map(({ addedTokens }) => addedTokens);
    console.log(`${column(count)}${column(Math.max(...sizes))}  ${kind}`);
  }
  return offers
    .filter(({ addedTokens }) => addedTokens > MAX_ADDED_TOKENS)
    .map(({ place, kind, addedTokens }) => `${place} (${kind}) adds ${addedTokens} tokens`);
}
