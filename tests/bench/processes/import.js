import "eslint";
import { importPlugin } from "../../real-code/built-plugin.js";
import { job, printSample } from "./job.js";

if (job.withTypeScript) await import("typescript-eslint");
const start = performance.now();
await importPlugin(job.pluginPath);
printSample({ importMs: performance.now() - start });
