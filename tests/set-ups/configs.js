/** An `eslint.config.js` with a preset, after the given config object. */
export const eslintConfig = (preset, entry = "{}", imports = "") => `${imports}
import tailRecursion from "eslint-plugin-tail-recursion";
export default [${entry}, tailRecursion.configs["${preset}"]];
`;

export const typescriptEslintConfig = (preset, parserOptions) =>
  eslintConfig(
    preset,
    `{
      files: ["**/*.{ts,tsx}"],
      languageOptions: { parser: tseslint.parser, parserOptions: ${JSON.stringify(parserOptions)} },
    }`,
    'import tseslint from "typescript-eslint";',
  );

export const tsconfig = (compilerOptions = {}, include = ["src"]) => ({
  compilerOptions: {
    strict: true,
    noUnusedLocals: true,
    target: "es2023",
    lib: ["es2023"],
    module: "nodenext",
    types: [],
    skipLibCheck: true,
    rootDir: ".",
    outDir: "out",
    ...compilerOptions,
  },
  include,
});
