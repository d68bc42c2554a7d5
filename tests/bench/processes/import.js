import "eslint";
import "typescript-eslint";
import { importPlugin } from "../../real-code/built-plugin.js";
import { job, printSample } from "./job.js";

const start = performance.now();
await importPlugin(job.pluginPath);
printSample({ importMs: performance.now() - start });
