// Compiles programs to JavaScript that calls `spend()` in every function and loop, so that none can run for ever.
import ts from "typescript";

const { factory } = ts;

function spending(context) {
  const spend = () => factory.createCallExpression(factory.createIdentifier("spend"), undefined, []);
  const charged = (body) => {
    const statements = ts.isBlock(body) ? body.statements : [body];
    return factory.createBlock([factory.createExpressionStatement(spend()), ...statements]);
  };
  const visit = (node) => {
    const body = ts.isIterationStatement(node, false) ? node.statement : ts.isFunctionLike(node) && node.body;
    const visitChild = (child) => {
      const visited = visit(child);
      if (child !== body) return visited;
      return ts.isExpression(child) ? factory.createComma(spend(), visited) : charged(visited);
    };
    return ts.visitEachChild(node, visitChild, context);
  };
  return visit;
}

/** For each version of a program, the text of a function that sets it up afresh and returns handles to it. */
export function instrument({ filename, isStrict }, versions) {
  const wrapped = versions.map(({ program: { entry, subject, state }, code }) => {
    const handles = `{ call: (values) => ${entry}(...values), subject: ${subject}, state: () => ${state} }`;
    return `SET_UP(function () {\n${code.replace(/\bexport /g, "")}\n;return ${handles};\n});`;
  });
  const { outputText } = ts.transpileModule(wrapped.join("\n"), {
    fileName: filename,
    compilerOptions: { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.Preserve, removeComments: true },
    transformers: { after: [spending] },
  });
  const [, ...functions] = outputText.split("SET_UP");
  return functions.map((text) => `${isStrict ? '"use strict";' : ""}return ${text}`);
}
