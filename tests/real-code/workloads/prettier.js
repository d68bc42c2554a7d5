import { installedPath } from "../corpus.js";
import { readInstalled, sampleOf } from "./inputs.js";

const OTHER_LANGUAGES = ["rxjs/src/internal/Observable.ts", "zod/package.json", "terser/README.md"];

/** Formats real files in several languages. */
export default async function* (load) {
  const prettier = await load("index.mjs");
  const files = [...sampleOf("eslint/lib/rules", 20), ...OTHER_LANGUAGES.map((path) => [path, readInstalled(path)])];
  for (const [filepath, text] of files) {
    yield [filepath, await prettier.format(text, { filepath, printWidth: 60 })];
    yield [`${filepath} information`, await prettier.getFileInfo(installedPath(filepath), { resolveConfig: false })];
  }
  for (const [filepath, text] of sampleOf("ramda/es", 40)) {
    const range = { rangeStart: text.length >> 1, rangeEnd: text.length - 5, cursorOffset: text.length - 30 };
    yield [`${filepath} in part`, await prettier.formatWithCursor(text, { filepath, ...range })];
    const doc = await prettier.__debug.printToDoc(text, { filepath });
    yield [`${filepath} as a document`, await prettier.__debug.formatDoc(doc)];
    const { mapDoc, stripTrailingHardline, removeLines } = prettier.doc.utils;
    const shouted = mapDoc(doc, (part) => (typeof part === "string" ? part.toUpperCase() : part));
    const options = { printWidth: 40, tabWidth: 2 };
    yield [filepath, prettier.doc.printer.printDocToString(removeLines(stripTrailingHardline(shouted)), options)];
  }
}
