import { spawnSync } from "node:child_process";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import ts from "typescript";
import { toJavaScript } from "./typescript.js";

const show = (value) =>
  inspect(value, { depth: 50, maxArrayLength: null, maxStringLength: null, breakLength: Infinity });

/** An engine words its own errors after the variables in the code, so only their class is behaviour. */
const showError = (error) => (/^(Type|Reference)Error$/.test(error?.name) ? error.name : show(error?.message ?? error));

/** For each expression, evaluated in the module's scope: its value or error, and the calls of `log` that it made. */
export function observe(filename, code, expressions, timeout = 30_000) {
  const probes = expressions.map((expression) => `() => (${expression})`).join(",\n");
  const script = toJavaScript(filename, `${code}\n;record([${probes}]);`);
  const results = [];
  let trace = [];
  const log = (value, ...notes) => (trace.push([value, ...notes].map(show).join(" ")), value);
  const record = (thunks) => {
    for (const thunk of thunks) {
      trace = [];
      try {
        results.push({ value: show(thunk()), trace });
      } catch (error) {
        results.push({ error: showError(error), trace });
      }
    }
  };
  runInNewContext(`(function () {${script}\n})()`, { exports: {}, log, record }, { timeout });
  return results;
}

/** What an ES module prints on Bun, whose engine has proper tail calls. */
export function runOnBun(filename, code) {
  const input = `globalThis.log = (value) => value;\n${toJavaScript(filename, code, ts.ModuleKind.ESNext)}`;
  const { stdout, stderr } = spawnSync("node_modules/.bin/bun", ["run", "-"], { input, encoding: "utf8" });
  return (stdout + stderr).trim();
}
