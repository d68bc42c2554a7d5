import { eslintConfig, tsconfig } from "../configs.js";
import { expectReportsAndFixes } from "../expectations.js";
import { ESLINT_10 } from "../installs.js";
import { createProject } from "../project.js";

const JAVASCRIPT_COMPONENT = `<template>
  <p>{{ fact(30) }} {{ dots(3) }}</p>
</template>

<script>
function fact(n) {
  return n <= 1 ? 1 : n * fact(n - 1); // fixes no-non-tail-recursion
}

const dots = (n) => (n === 0 ? "" : "." + dots(n - 1)); // fixes no-non-tail-recursion

export default { methods: { fact, dots } };
</script>
`;

const TYPESCRIPT_COMPONENT = `<template>
  <p>{{ fact(30) }} {{ power(3n, 50) }} {{ copies("a", 3) }}</p>
</template>

<script lang="ts">
export function fact(n: number): number {
  return n <= 1 ? 1 : n * fact(n - 1); // fixes no-non-tail-recursion
}
</script>

<script setup lang="ts">
const power = (base: bigint, n: number): bigint =>
  n === 0 ? 1n : base * power(base, n - 1); // fixes no-non-tail-recursion

function copies<T>(item: T, n: number): T[] {
  return n <= 0 ? [] : [item, ...copies(item, n - 1)]; // fixes no-non-tail-recursion
}
</script>
`;

const RENDER = `import { readFileSync, writeFileSync } from "node:fs";
import ts from "typescript";
import { createSSRApp } from "vue";
import { compileScript, parse } from "vue/compiler-sfc";
import { renderToString } from "vue/server-renderer";

const { descriptor } = parse(readFileSync("src/App.vue", "utf8"));
const { content } = compileScript(descriptor, { id: "app", inlineTemplate: true });
writeFileSync("app.js", ts.transpile(content, { target: "es2023", module: "esnext" }));
const { default: component } = await import("./app.js");
console.log(await renderToString(createSSRApp({ template: descriptor.template.content, ...component })));
`;

function vueProject(preset, parserOptions) {
  const entry = `{ files: ["**/*.vue"], languageOptions: { parser: vueParser, parserOptions: ${parserOptions} } }`;
  const imports = 'import tseslint from "typescript-eslint";\nimport vueParser from "vue-eslint-parser";';
  return createProject(ESLINT_10, {
    "eslint.config.js": eslintConfig(preset, entry, imports),
    "tsconfig.json": tsconfig({ noEmit: true, module: "preserve" }, ["src/*.vue"]),
  });
}

function checkJavaScript() {
  const project = vueProject("recommended", "{}");
  expectReportsAndFixes(project, { "src/App.vue": JAVASCRIPT_COMPONENT }, () => project.runModule(RENDER));
}

function checkTypeScript(preset, parserOptions) {
  const project = vueProject(preset, parserOptions);
  expectReportsAndFixes(project, { "src/App.vue": TYPESCRIPT_COMPONENT }, () => {
    project.runTool("vue-tsc/bin/vue-tsc.js", []);
    return project.runModule(RENDER);
  });
}

export const vueChecks = {
  "Vue, script": checkJavaScript,
  'Vue, script and script setup with lang="ts"': () => checkTypeScript("recommended", "{ parser: tseslint.parser }"),
  "Vue with projectService": () =>
    checkTypeScript("stack-safe", '{ parser: tseslint.parser, projectService: true, extraFileExtensions: [".vue"] }'),
};
