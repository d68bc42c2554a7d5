// Generates one batch of programs, and makes every check on it.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { comparerFor } from "./behaviour.js";
import { directiveFault } from "./directives.js";
import { isLoopForm, isSweepForm } from "./forms.js";
import { dialectFor, programFor } from "./grammar/program.js";
import { compiler, pluginLinter, styleLinter } from "./inspector.js";
import { instrument } from "./instrument.js";
import { rewritesOf } from "./rewrites.js";

const BUN = fileURLToPath(new URL("../../node_modules/.bin/bun", import.meta.url));
const STACK_GROWTH = fileURLToPath(new URL("stack-growth.js", import.meta.url));
/** The frames that a program without recursion can have open: an entry, helpers and callbacks. */
const MOST_FRAMES = 10;

const distinct = (versions) => [...new Map(versions.toReversed().map((version) => [version.code, version])).values()];
const faultIn = ({ program, code, forms, route, mode }, kind, detail) => ({
  kind: `${kind} [${[...new Set(forms)].join(", ") || "original"}]`,
  number: program.number,
  how: [route, mode].filter(Boolean).join(", "),
  original: program.code,
  rewritten: code,
  detail,
});

function lintFaults(version) {
  const fatal = version.messages.find((message) => message.fatal);
  if (fatal) return [faultIn(version, fatal.isCrash ? "crashes" : "does not parse", fatal.message)];
  return version.isUnsettled ? [faultIn(version, "does not settle", "")] : [];
}

function commentFaults(version) {
  const comments = (code) => (code.match(/note\d+\./g) ?? []).filter((text) => !version.code.includes(text));
  const lost = comments(version.program.code);
  return lost.length > 0 ? [faultIn(version, "loses a comment", lost.join(" "))] : [];
}

function directiveFaults(version) {
  const fault = directiveFault(version.program.code, version.code);
  return fault ? [faultIn(version, "moves a directive", fault)] : [];
}

function behaviourFaults(dialect, originals, rewrites) {
  const changed = new Set(rewrites.map(({ program }) => program));
  const before = originals.filter(({ program }) => changed.has(program));
  const texts = instrument(dialect, [...before, ...rewrites]);
  const comparers = new Map(before.map(({ program }, index) => [program, comparerFor(program, texts[index])]));
  return rewrites.flatMap((version, index) => {
    const difference = comparers.get(version.program)(texts[before.length + index], {
      mayEnd: version.forms.some(isLoopForm),
      isReordered: version.forms.some(isSweepForm),
    });
    return difference ? [faultIn(version, difference.kind, difference.detail)] : [];
  });
}

function compileFaults(compile, rewrites) {
  return compile(rewrites).flatMap(([error], index) =>
    error ? [faultIn(rewrites[index], `does not compile (${error.code})`, error.message)] : [],
  );
}

/** The reports that the promise allows a fix to add. */
function isAllowed({ program, forms, mode }, { ruleId, message }, known) {
  if (!ruleId) return false; // A parse error.
  // The exit behind a test that cannot fail gives a value of no type.
  if (ruleId.endsWith("no-unsafe-never")) return known.has("@typescript-eslint/no-unnecessary-condition");
  if (ruleId.endsWith("no-confusing-void-expression")) return forms.includes("explicit return");
  if (ruleId.endsWith("no-unnecessary-template-expression")) return mode !== "with types";
  // A variable that only the call's result was assigned to, or a prefix to which each level adds nothing.
  if (ruleId === "prefer-const") return /^'(inner|prefix|suffix)'/.test(message);
  if (ruleId === "no-self-assign") return program.code.includes("(...[");
  // The original passed a value that nothing read, too.
  if (ruleId === "no-useless-assignment") return /'(mark|more|bag|note)'/.test(message);
  if (ruleId.endsWith("no-unused-vars") && message.startsWith("'Local'")) return true;
  // A name that only the recursive call mentioned is seen to be unused once the call is gone.
  const name = ruleId.endsWith("no-unused-vars") && /^'(.+?)'/.exec(message)[1];
  return name
    ? new RegExp(`[(,./]\\s*${name}\\s*[-+*/|&^,)]|${name}\\.run\\b`).test(program.code)
    : ruleId.endsWith("no-this-alias");
}

function styleFaults(lint, rewrites) {
  const before = lint(rewrites.map(({ program }) => ({ program, code: program.code })));
  return lint(rewrites).flatMap((messages, index) => {
    const known = new Set(before[index].map(({ ruleId }) => ruleId));
    const added = new Map(
      messages
        .filter((message) => !known.has(message.ruleId) && !isAllowed(rewrites[index], message, known))
        .map((message) => [message.ruleId, message]),
    );
    return [...added].map(([ruleId, { message }]) => faultIn(rewrites[index], `trips ${ruleId}`, message));
  });
}

function tailCallFaults(dialect, unreported) {
  const texts = instrument(dialect, unreported);
  const input = JSON.stringify(unreported.map(({ program: { inputs } }, index) => ({ inputs, text: texts[index] })));
  return JSON.parse(execFileSync(BUN, [STACK_GROWTH], { input, encoding: "utf8" })).flatMap((growth, index) =>
    growth <= MOST_FRAMES ? [] : [faultIn(unreported[index], "grows the stack on Bun, unreported", `${growth} frames`)],
  );
}

/** `isThorough` adds the costly checks: other people's lint rules, `properTailCalls`, and types for JavaScript. */
export async function checkBatch(plugin, { seed, batch, numbers, isThorough }) {
  const dialect = await dialectFor(seed, batch);
  const compile = compiler(dialect);
  const programs = await Array.fromAsync(numbers, (number) => programFor(seed, number, dialect));
  const generated = programs.map((program) => ({ program, code: program.code, forms: [] }));
  const errors = dialect.isTyped ? compile(generated) : [];
  const originals = generated.filter((_, index) => !errors[index]?.length);

  const modes = [
    (dialect.isTyped || (isThorough && !dialect.ecmaVersion)) && { mode: "with types", hasTypes: true },
    { mode: "without types" },
    isThorough && { mode: "properTailCalls", properTailCalls: true },
  ].filter(Boolean);
  const versions = modes.flatMap(({ mode, ...options }) =>
    rewritesOf(originals, pluginLinter(plugin, dialect, options)).map((version) => ({ ...version, mode })),
  );
  const sound = versions.filter(({ messages }) => !messages.some(({ fatal }) => fatal));
  const rewrites = distinct(sound.filter(({ program, code }) => code !== program.code));
  const unreported = distinct(
    sound.filter(
      ({ mode, route, messages }) => mode === "properTailCalls" && route === "recommended" && messages.length === 0,
    ),
  );
  return {
    programs: originals.length,
    dropped: errors.flatMap(([error]) => error?.code ?? []),
    versions: rewrites.length,
    runOnBun: unreported.length,
    forms: [...new Set(versions.flatMap(({ program, forms }) => forms.map((form) => `${program.number} ${form}`)))].map(
      (entry) => entry.replace(/^\d+ /, ""),
    ),
    faults: [
      ...versions.flatMap(lintFaults),
      ...rewrites.flatMap(commentFaults),
      ...rewrites.flatMap(directiveFaults),
      ...behaviourFaults(dialect, originals, rewrites),
      ...(dialect.isTyped ? compileFaults(compile, rewrites) : []),
      ...(isThorough ? styleFaults(styleLinter(dialect), rewrites) : []),
      ...(unreported.length > 0 ? tailCallFaults(dialect, unreported) : []),
    ],
  };
}
