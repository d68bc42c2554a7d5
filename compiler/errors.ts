/** What stops the build, at an offset of the text that was being read. */
export class Refusal extends Error {
  readonly offset: number;

  constructor(message: string, offset: number) {
    super(message);
    this.offset = offset;
  }
}

/** A fault in the user's file. Its message starts with the position, with the column counted from 1 as ESLint does. */
export class CompileError extends Error {
  override readonly name = "CompileError";
  readonly line: number;
  readonly column: number;
  /** The position as bundlers read it, with the column counted from 0. */
  readonly loc: { file: string; line: number; column: number };

  constructor(message: string, file: string, { line, column }: { line: number; column: number }) {
    super(`${file}:${String(line)}:${String(column + 1)}: ${message}`);
    this.line = line;
    this.column = column + 1;
    this.loc = { file, line, column };
  }
}
