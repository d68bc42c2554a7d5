import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { run } from "./command.js";

/** A user's project, in a folder of its own below an install. A file given as an object is written as JSON. */
export function createProject(install, files) {
  const root = install.prepare().directory;
  const directory = mkdtempSync(join(root, "project-"));
  const project = {
    directory,
    require: createRequire(join(directory, "package.json")),
    read: (path) => readFileSync(join(directory, path), "utf8"),
    write(path, content) {
      mkdirSync(dirname(join(directory, path)), { recursive: true });
      writeFileSync(join(directory, path), typeof content === "string" ? content : JSON.stringify(content));
    },
    /** Takes the tool's path in `node_modules`, since both versions of TypeScript claim `.bin/tsc`. */
    runTool: (tool, args, statuses) =>
      run(directory, [process.execPath, join(root, "node_modules", tool), ...args], statuses).stdout,
    runModule: (code) => run(directory, [process.execPath, "--input-type=module", "--eval", code]).stdout,
  };
  for (const [path, content] of Object.entries({ "package.json": { type: "module" }, ...files })) {
    project.write(path, content);
  }
  return project;
}
