// Lints and compiles many programs as one file, which is far cheaper than one at a time.
import { resolve } from "node:path";
import js from "@eslint/js";
import parser from "@typescript-eslint/parser";
import { Linter } from "eslint";
import tseslint from "typescript-eslint";
import ts from "typescript";
import { programOf, typedParser } from "../support/typescript.js";
import { GLOBALS } from "./world.js";

const linter = new Linter();

/** Both presets run in one pass, each under its own name in place of the plugin's. */
function presetConfig(plugin, preset) {
  const rules = Object.entries(plugin.configs[preset].rules).map(([id, entry]) => [
    id.replace(/^[^/]+/, preset),
    entry,
  ]);
  return { plugins: { [preset]: plugin }, rules: Object.fromEntries(rules) };
}

function languageConfig({ isTypeScript, isStrict, ecmaVersion = "latest" }, hasTypes) {
  return {
    files: ["**/*.{js,cjs,ts}"],
    linterOptions: { reportUnusedDisableDirectives: "off" },
    languageOptions: {
      ...(hasTypes ? { parser: typedParser } : isTypeScript ? { parser } : {}),
      ecmaVersion,
      sourceType: isStrict ? "module" : "commonjs",
      globals: Object.fromEntries(GLOBALS.map((name) => [name, "readonly"])),
    },
  };
}

function joined({ prelude }, codes) {
  let end = prelude.length;
  const starts = codes.map((code) => (end += code.length) - code.length);
  return {
    text: prelude + codes.join(""),
    starts,
    ownerOf: (offset) => starts.findLastIndex((start) => start <= offset),
  };
}

function lintTogether(dialect, config, codes) {
  const { text, starts, ownerOf } = joined(dialect, codes);
  let messages;
  try {
    messages = linter.verify(text, config, resolve(dialect.filename));
  } catch (error) {
    messages = [{ fatal: true, isCrash: true, message: error.stack }];
  }
  if (messages.some(({ fatal }) => fatal)) {
    if (codes.length === 1) return [messages];
    const half = codes.length >> 1;
    return [codes.slice(0, half), codes.slice(half)].flatMap((part) => lintTogether(dialect, config, part));
  }
  const lineStarts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  const results = codes.map(() => []);
  for (const message of messages) {
    const owner = ownerOf(lineStarts[message.line - 1] + message.column - 1);
    const local = (fix) => fix && { text: fix.text, range: fix.range.map((offset) => offset - starts[owner]) };
    const suggestions = (message.suggestions ?? []).map((suggestion) => ({
      ...suggestion,
      fix: local(suggestion.fix),
    }));
    results[owner]?.push({ ...message, fix: local(message.fix), suggestions });
  }
  return results;
}

function compileTogether(dialect, codes) {
  const { text, ownerOf } = joined(dialect, codes);
  const program = programOf(dialect.filename, text);
  const results = codes.map(() => []);
  for (const { start, code, messageText } of program.getSemanticDiagnostics(
    program.getSourceFile(resolve(dialect.filename)),
  )) {
    results[ownerOf(start)]?.push({ code: `TS${code}`, message: ts.flattenDiagnosticMessageText(messageText, " ") });
  }
  return results;
}

/** Remembers results by code. Two versions of one program declare the same names, so they go in separate files. */
function batched(inspect) {
  const known = new Map();
  return (versions) => {
    const files = [];
    const depths = new Map();
    for (const [code, { program }] of new Map(versions.map((version) => [version.code, version]))) {
      if (known.has(code)) continue;
      const depth = depths.get(program) ?? 0;
      depths.set(program, depth + 1);
      (files[depth] ??= []).push(code);
    }
    for (const codes of files) inspect(codes).forEach((result, index) => known.set(codes[index], result));
    return versions.map(({ code }) => known.get(code));
  };
}

export function pluginLinter(plugin, dialect, { hasTypes = false, properTailCalls = false }) {
  const config = [
    presetConfig(plugin, "recommended"),
    presetConfig(plugin, "stack-safe"),
    { ...languageConfig(dialect, hasTypes), settings: { "tail-recursion": { properTailCalls, reportBounded: true } } },
  ];
  return batched((codes) => lintTogether(dialect, config, codes));
}

export function styleLinter(dialect) {
  const config = [
    js.configs.recommended,
    ...(dialect.isTypeScript ? tseslint.configs.strictTypeChecked : []),
    languageConfig(dialect, dialect.isTypeScript),
  ];
  return batched((codes) => lintTogether(dialect, config, codes));
}

export const compiler = (dialect) => batched((codes) => compileTogether(dialect, codes));
