import { relative, sep } from "node:path";
import picomatch from "picomatch";
import { createUnplugin, type UnpluginInstance } from "unplugin";
import { compile, TAGS } from "./compile.ts";
import { checkPluginOptions, type PluginOptions } from "./options.ts";

export { compile, type Compiled, type SourceMap } from "./compile.ts";
export type { CompileOptions, PluginOptions } from "./options.ts";

/** A script, perhaps with a bundler's query. The ids of virtual modules start with a null character. */
const SCRIPT = /^(?!\0)[^?]*(?<!\.d)\.[cm]?[jt]sx?(\?.*)?$/;

const withSlashes = (path: string): string => path.replaceAll(sep, "/");

function matcherFor(everything: NonNullable<PluginOptions["everything"]>): (path: string) => boolean {
  if (typeof everything === "boolean") return () => everything;
  const globs = [everything].flat();
  const ignore = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const [isListed, isIgnored] = [globs.filter((glob) => !glob.startsWith("!")), ignore].map((list) => {
    const matches = picomatch(list, { dot: true });
    return (path: string) => [path, relative("", path)].some((form) => matches(withSlashes(form)));
  }) as [(path: string) => boolean, (path: string) => boolean];
  return (path) => isListed(path) && !isIgnored(path);
}

/** The compiler as a plugin for `.vite()`, `.rollup()`, `.rolldown()`, `.esbuild()` and `.webpack()`. */
const tailRecursion: UnpluginInstance<PluginOptions | undefined, false> = createUnplugin((options = {}) => {
  checkPluginOptions(options);
  const { everything: globs = false, ...shared } = options;
  const isWhole = matcherFor(globs);
  return {
    name: "tail-recursion",
    // Other plugins drop the comments that hold the tags.
    enforce: "pre",
    transform: {
      filter: { id: SCRIPT, ...(globs || shared.allTailCalls ? {} : { code: TAGS }) },
      async handler(source, id) {
        const filename = id.replace(/\?.*/, "");
        const everything = isWhole(filename);
        // A tag in a dependency was written for its own build.
        if (!everything && withSlashes(filename).includes("/node_modules/")) return undefined;
        const { code, map } = await compile(source, { ...shared, filename, everything });
        return map ? { code, map: { ...map, sourcesContent: [source] } } : undefined;
      },
    },
  };
});

export default tailRecursion;
