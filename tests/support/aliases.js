// A recursive alias `F` with the given step, in which `H` is the head of its input and `R` the rest.
export const overTuple = (step, base = "[]") => `type F<T> = T extends [infer H, ...infer R] ? ${step} : ${base};`;
export const overText = (step, base = "''") => `type F<T> = T extends \`\${infer H}\${infer R}\` ? ${step} : ${base};`;
export const overWords = (step, base = "T") => `type F<T> = T extends \`\${infer H}_\${infer R}\` ? ${step} : ${base};`;
