import { readInstalled, sampleOf } from "./inputs.js";

/** Lints and fixes real files with every core rule. */
export default async function* (load) {
  const { Linter } = await load("lib/api.js");
  const { builtinRules } = (await load("lib/unsupported-api.js")).default;
  const rules = Object.fromEntries([...builtinRules.keys()].map((name) => [name, "error"]));
  const linter = new Linter();
  const files = [
    ...sampleOf("eslint/lib/rules", 25),
    ...sampleOf("ramda/es/internal", 4),
    ...["terser/lib/scope.js", "terser/lib/compress/evaluate.js"].map((path) => [path, readInstalled(path)]),
  ];
  for (const [path, text] of files) yield [path, linter.verify(text, { rules }, { allowInlineConfig: false })];
  for (const [path, text] of sampleOf("ramda/es", 40)) yield [`fixed ${path}`, linter.verifyAndFix(text, { rules })];
}
