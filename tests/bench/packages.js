/** About 200,000 lines, of which 60,000 are TypeScript. */
export const MIXED_PACKAGES = ["eslint", "ramda", "rxjs", "terser", "zod"];

export const TYPESCRIPT_PACKAGES = ["rxjs", "zod"];
