import { join } from "node:path";
import ts from "typescript";
import { copyPath } from "./corpus.js";

/** A TypeScript package whose files can be swapped in memory. Files that stay the same are parsed once. */
export class Project {
  #config;
  #host;
  #parsed = new Map();
  #originalProgram;
  #originalErrors;

  constructor(entry) {
    const directory = copyPath(entry);
    const path = join(directory, "tsconfig.json");
    const { config } = ts.readConfigFile(path, ts.sys.readFile);
    this.#config = ts.parseJsonConfigFileContent(config, ts.sys, directory, undefined, path);
    this.#host = ts.createCompilerHost(this.#config.options, true);
  }

  #programWith(changes) {
    const getSourceFile = (name, version) => {
      const text = changes.get(join(name));
      if (text !== undefined) return ts.createSourceFile(name, text, version, true);
      if (!this.#parsed.has(name)) this.#parsed.set(name, this.#host.getSourceFile(name, version));
      return this.#parsed.get(name);
    };
    return ts.createProgram(this.#config.fileNames, this.#config.options, { ...this.#host, getSourceFile });
  }

  /** The package with this text in one file, and the other files as published. */
  programFor(path, text) {
    this.#originalProgram ??= this.#programWith(new Map());
    const isOriginal = this.#originalProgram.getSourceFile(path).text === text;
    return isOriginal ? this.#originalProgram : this.#programWith(new Map([[path, text]]));
  }

  #errorsWith(changes) {
    return ts.getPreEmitDiagnostics(this.#programWith(changes)).map(({ file, start, code, messageText }) => {
      const line = file ? file.getLineAndCharacterOfPosition(start).line + 1 : 0;
      const message = `TS${code} ${ts.flattenDiagnosticMessageText(messageText, "\n").split("\n")[0]}`;
      return { path: file?.fileName ?? "tsconfig.json", line, code, message };
    });
  }

  /** A package may have errors to begin with, as it was written for another version of TypeScript. */
  newErrorsWith(changes) {
    const errors = this.#errorsWith(changes);
    if (errors.length === 0) return [];
    this.#originalErrors ??= this.#errorsWith(new Map());
    const unmatched = [...this.#originalErrors];
    return errors.filter(({ path, code }) => {
      const index = unmatched.findIndex((known) => known.path === path && known.code === code);
      if (index >= 0) unmatched.splice(index, 1);
      return index < 0;
    });
  }
}
