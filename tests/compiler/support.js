import { createRequire } from "node:module";
import { inspect } from "node:util";
import { createContext, runInContext } from "node:vm";
import ts from "typescript";
import { expect } from "vitest";

/** The built compiler, whose runtime is minified as users get it. */
export const { compile, default: tailRecursion } = createRequire(import.meta.url)("../../dist/compiler.js");

const show = (value) => inspect(value, { depth: 50, breakLength: Infinity });
/** An engine words its own errors after the variables in the code. */
const showError = (error) => (/^(Type|Reference)Error$/.test(error?.name) ? error.name : show(error?.message ?? error));

function toScript(filename, code, options = {}) {
  if (filename.endsWith(".js")) return code;
  const compilerOptions = { target: "es2022", module: "commonjs", jsx: "react", jsxFactory: "h", ...options };
  return ts.transpileModule(code, { fileName: filename, compilerOptions }).outputText;
}

/** Runs a script in a realm of its own, and gives what it passed to `log` and what each `attempt` came to. */
export function traceOf(script) {
  const trace = [];
  const log = (...values) => (trace.push(values.map(show).join(" ")), values[0]);
  const attempt = (run) => {
    try {
      log(run());
    } catch (error) {
      trace.push(`throws ${showError(error)}`);
    }
  };
  runInContext(script, createContext({ log, attempt, exports: {} }), { timeout: 60_000 });
  return trace;
}

export async function traceOfCompiled(source, options = {}, transpiling = {}) {
  const { filename = "sample.js" } = options;
  const { code } = await compile(source, { filename, ...options });
  return traceOf(toScript(filename, code, transpiling));
}

/** On the stack, on the heap, and with the change from one to the other at each of the first levels. */
export async function expectSameTrace(source, filename = "sample.js", transpiling = {}) {
  const expected = traceOf(toScript(filename, source, transpiling));
  expect(expected).not.toEqual([]);
  for (const nativeDepth of [0, 1, 2, 200]) {
    const options = { filename, everything: true, nativeDepth };
    expect((await compile(source, options)).code).not.toBe(source);
    expect(await traceOfCompiled(source, options, transpiling), `nativeDepth ${nativeDepth}`).toEqual(expected);
  }
}
