// Lists the functions of a file, and sorts those that call themselves into kinds:
// - endless: it calls itself on every path.
// - traversal: a loop or a per-element callback repeats one of its recursive calls.
// - all-tail: nothing is left to do after any of them.
// - linear: some call leaves work pending, and no path makes more than one call.
// - branching: the rest.
// A function is overridable if it calls itself as a method or object member that other code can replace: by a
// subclass, a decorator, a write, or another receiver. Recursion through `memoize` and its like is not excused.
import { importAnalysis } from "./built-plugin.js";
import { trackCalls } from "./call-paths.js";

export const placeKey = (line, column) => `${line}:${column}`;

/** Keys that still name the same functions after a rewrite has moved them and added helpers. */
function keysOf(routines) {
  const counts = new Map();
  let outermost;
  return routines.map(({ name, node }) => {
    if (!outermost || node.range[0] >= outermost.end) outermost = { name, end: node.range[1] };
    const key = `${outermost.name}/${name}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `${key}/${counts.get(key)}`;
  });
}

function bodyOf({ body }) {
  if (body.type !== "BlockStatement") return { expression: body.range };
  return { start: body.body.findLast(({ directive }) => directive)?.range[1] ?? body.range[0] + 1 };
}

/** Makes a rule that hands the functions of each linted file to `receive`. */
export async function censusRule(pluginPath, receive) {
  const { clearCaches } = await importAnalysis(pluginPath, "cache");
  const { fileOf } = await importAnalysis(pluginPath, "file");
  const { isLast } = await importAnalysis(pluginPath, "flow/position");
  const { isBounded } = await importAnalysis(pluginPath, "recursion/bounds/bounds");
  const { ownGroup } = await importAnalysis(pluginPath, "recursion/cycles/groups");
  const { dispatchOf } = await importAnalysis(pluginPath, "recursion/dispatch");
  const { recursionsIn } = await importAnalysis(pluginPath, "recursion/recursion");
  const { routinesIn } = await importAnalysis(pluginPath, "recursion/routines");

  function kindOf({ shape, calls }, paths) {
    if (shape !== "direct") return shape;
    if (calls.every(isLast)) return "all-tail";
    const branches = calls.some((a, index) => calls.slice(0, index).some((b) => paths.sharePath(a.node, b.node)));
    return branches ? "branching" : "linear";
  }

  function describeRecursion(recursion, paths) {
    const { routine, calls } = recursion;
    const reportable = [routine.nameNode, ...calls.flatMap(({ node, callee }) => [node, callee])];
    return {
      kind: kindOf(recursion, paths),
      isAsync: routine.node.async,
      isGenerator: routine.node.generator,
      isOverridable: calls.some((call) => ![undefined, "wrapped"].includes(dispatchOf(recursion, call))),
      isBounded: isBounded(ownGroup(recursion)),
      callCount: calls.length,
      reportPlaces: reportable.map(({ loc }) => placeKey(loc.start.line, loc.start.column + 1)),
    };
  }

  return {
    create(context) {
      clearCaches();
      const file = fileOf(context);
      const recursions = new Map(recursionsIn(file).map((recursion) => [recursion.routine, recursion]));
      const paths = trackCalls();
      for (const { calls } of recursions.values()) for (const { node } of calls) paths.watch(node);
      return {
        ...(recursions.size > 0 && paths.listeners),
        "Program:exit"() {
          const routines = routinesIn(file).filter(({ name }) => name);
          const keys = keysOf(routines);
          const functions = routines.map((routine, index) => ({
            key: keys[index],
            name: routine.name,
            firstLine: Math.min(routine.nameNode.loc.start.line, routine.node.loc.start.line),
            lastLine: routine.node.loc.end.line,
            range: routine.node.range,
            body: bodyOf(routine.node),
            callCount: 0,
            reportPlaces: [],
            ...(recursions.has(routine) && describeRecursion(recursions.get(routine), paths)),
          }));
          receive(functions);
        },
      };
    },
  };
}
