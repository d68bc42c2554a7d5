// `npm run demo`: lints a factorial, fixes it under each preset, and runs all three versions.
import { Linter } from "eslint";
import plugin from "../dist/plugin.js";

const original = `function fact(n) {
  return n <= 1 ? 1 : n * fact(n - 1);
}`;

function show(title, code) {
  const fact = new Function(`${code}\nreturn fact;`)();
  console.log(`\n// ${title}\n${code}\n// fact(25) is ${fact(25)}`);
  try {
    console.log(`// fact(1e6) is ${fact(1e6)}`);
  } catch (error) {
    console.log(`// fact(1e6) throws ${error}`);
  }
}

const linter = new Linter();
show("As written", original);
for (const { line, column, message } of linter.verify(original, plugin.configs.recommended)) {
  console.log(`\n${line}:${column}  ${message}`);
}
for (const [preset, config] of Object.entries(plugin.configs)) {
  show(`After --fix with ${preset}`, linter.verifyAndFix(original, config).output);
}
