// Types in each dialect. The grammar writes TypeScript between « and », which is kept, dropped or turned into JSDoc.

/** The layout puts comments at spaces, so a comment holds this in their place until the end. */
export const FIXED_SPACE = "␣";

const docComment = (text) => `/** ${text} */`.replaceAll(" ", FIXED_SPACE);

export function cast({ isTypeScript, isJSDoc }, code, type) {
  if (isJSDoc) return `${docComment(`@type {${type}}`)}${FIXED_SPACE}(${code})`;
  return isTypeScript ? `((${code}) as ${type})` : code;
}

function parameterTag(code, index) {
  const [, optional, type = "number"] = /«(\??): (.*?)»/.exec(code) ?? [];
  const name = /^(?:\.\.\.)?(\p{L}+)/u.exec(code)?.[1] ?? `given${index}`;
  return `@param {${type}} ${optional ? `[${name}]` : name}`;
}

/** The comment in front of a function that gives its types. */
export function docOf({ parameters, typeParameters, resultType }) {
  const tags = [
    ...(typeParameters ? ["@template T"] : []),
    ...parameters.map(parameterTag),
    `@returns {${resultType}}`,
  ];
  return docComment(tags.join(" "));
}

export function annotated({ isTypeScript, isJSDoc }, line) {
  const declaration = /\b((?:const|let|var) \p{L}+)«: (.*?)»/gu;
  const documented = isJSDoc
    ? line.replace(declaration, (_, head, type) => docComment(`@type {${type}}`) + FIXED_SPACE + head)
    : line;
  return documented.replace(/«(.*?)»/g, isTypeScript ? "$1" : "");
}
