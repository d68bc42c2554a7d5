import parser from "@typescript-eslint/parser";
import { Linter } from "eslint";
import ts from "typescript";
import { applyEdit } from "../support/edit.js";

export const asJavaScript = (code) => ts.transpileModule(code, { compilerOptions: { target: "esnext" } }).outputText;

/** What a preset's fixes and its work list make of the source, as JavaScript. */
export function rewritten(preset, source) {
  const linter = new Linter();
  const config = [preset, { files: ["*.ts", "*.js"], languageOptions: { parser } }];
  const filename = /\): \w/.test(source) ? "case.ts" : "case.js";
  const { output, messages } = linter.verifyAndFix(source, config, { filename });
  const workList = messages
    .flatMap(({ suggestions = [] }) => suggestions)
    .find(({ messageId }) => messageId === "inexactWorkList");
  const code = workList ? applyEdit(output, workList.fix) : output;
  if (code === source || linter.verify(code, config, filename).length > 0) throw new Error(`Not rewritten: ${source}`);
  return asJavaScript(code);
}
