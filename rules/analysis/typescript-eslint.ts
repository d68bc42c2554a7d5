import { createRequire } from "node:module";
import type * as Utils from "@typescript-eslint/utils";

/** An `import` of this CommonJS package has Node scan its files for export names, which takes 30 ms. */
export const { AST_NODE_TYPES, ESLintUtils } = createRequire(import.meta.url)(
  "@typescript-eslint/utils",
) as typeof Utils;
