// What compiled code calls. The text of this function is copied into each compiled file, so it names nothing outside
// itself, and takes the built-ins from `realm` because the file may hide their names.

export type Callable = (...args: never[]) => unknown;

/**
 * A call of a twin in progress. It yields for the result of `Runtime.value`, with 1 if it has to see an error too.
 * To end with that result as its own, it returns the runtime.
 */
export type Steps = Generator<1 | undefined, unknown, unknown>;

/** How a twin depends on the call that made it. One that does not is made once for each function, and kept. */
export type Binding = "arrow" | "call";

/** Runs a function's twin in place of its body. */
type Enter = (twin: Callable, args: ArrayLike<unknown>, self?: unknown, binding?: Binding) => unknown;

export interface Runtime {
  /** The calls of compiled functions that are on the stack. */
  depth: number;
  /** What the last `call` gave. */
  value: unknown;
  /** Replacements for built-ins that call a function. Each answers as `call` does. */
  readonly standIns: Map<unknown, (self: unknown, args: unknown[]) => boolean>;
  /** True if `value` now holds the callee's steps, and the twin has to yield for their result. Else it is the result. */
  readonly call: (self: unknown, callee: unknown, args: unknown[]) => boolean;
  readonly enterWith: (nativeDepth: number, maxDepth: number) => Enter;
  readonly isMarked: (value: unknown) => value is Callable;
  /** Notes that a function is compiled. */
  readonly mark: <Fn extends Callable>(fn: Fn, twin?: Callable) => Fn;
  readonly markKeys: (holder: object, ...keys: string[]) => object;
  /** Marks the members whose text has the label, where their keys or values are known only at run time. */
  readonly markLabelled: (holder: object, label: string) => object;
  readonly twinOf: (fn: unknown, self: unknown) => Callable | undefined;
  /** Stands for `super`, which a generator function cannot name, or for a `this` that may not be there yet. */
  readonly proxyOf: (get: (key: PropertyKey) => unknown, set: (key: PropertyKey, value: unknown) => unknown) => object;
  /** A function that was read from such a proxy, which must not become its receiver. */
  readonly boundTo: (self: unknown, fn: unknown) => unknown;
}

/** All compiled files of a realm share one runtime, so that their functions count and call each other. */
export function runtimeOf(realm: typeof globalThis): Runtime {
  const key = realm.Symbol.for("tail-recursion.runtime.1");
  const { Reflect } = realm;
  const known = Reflect.get(realm, key) as Runtime | undefined;
  if (known) return known;

  /** At this depth a compiled function runs nothing, and hands over its twin. */
  const ASKED = 1e9;
  /** Starting a driver takes several frames, which would otherwise come on top of each frame of other code. */
  const NATIVE_AFTER_OTHER_CODE = 16;
  const apply = Reflect.apply as (fn: unknown, self: unknown, args: ArrayLike<unknown>) => unknown;
  // Without a shared prototype, the engine makes a new one for each twin.
  const prototype: unknown = function* () {}.prototype;
  const waiting: (Steps | undefined)[] = [];
  let isDeep = false;
  let isKept = false;

  /** Lets a subclass add its field to an object that is there already. */
  class Given {
    constructor(fn: Callable) {
      return fn;
    }
  }

  /** A private field on the function itself: no code can see it, and it costs a tenth of an entry in a weak map. */
  class Mark extends Given {
    #twin: Callable | undefined;

    static isOn(value: unknown): value is Callable {
      return typeof value === "function" && #twin in value;
    }

    static put<Fn extends Callable>(fn: Fn, twin?: Callable): Fn {
      if (!(#twin in fn)) new Mark(fn).#twin = twin;
      return fn;
    }

    static twinOf(fn: unknown, self: unknown): Callable | undefined {
      return typeof fn === "function" && #twin in fn
        ? (fn.#twin ?? Mark.ask(fn as unknown as Callable, self))
        : undefined;
    }

    static ask(fn: Callable, self: unknown): Callable {
      const { depth } = runtime;
      try {
        runtime.depth = ASKED;
        // A compiled function evaluates its parameters after it has looked at the depth, so no other code can answer.
        const twin = apply(fn, self, []) as Callable;
        if (isKept) (fn as unknown as Mark).#twin = twin;
        return twin;
      } finally {
        runtime.depth = depth;
      }
    }
  }

  function drive(first: Steps, room: number, maxDepth: number): unknown {
    const floor = waiting.length;
    /** The places in `waiting` of the twins that have to see an error. Throwing into all would take far longer. */
    const guarded: number[] = [];
    let steps: Steps | undefined = first;
    let value: unknown;
    let isThrown = false;
    for (;;) {
      try {
        if (waiting.length >= room)
          throw new realm.RangeError(`The recursion is deeper than maxDepth (${realm.String(maxDepth)})`);
        const step: IteratorResult<1 | undefined> = isThrown ? steps.throw(value) : steps.next(value);
        isThrown = false;
        value = step.value;
        if (!step.done || value === runtime) {
          if (value === 1) guarded.push(waiting.length);
          // A tail call leaves only its count behind.
          waiting.push(step.done ? undefined : steps);
          steps = runtime.value as Steps;
          continue;
        }
      } catch (error) {
        const guard = guarded.at(-1);
        if (guard === undefined) throw error;
        waiting.length = guard + 1;
        value = error;
        isThrown = true;
      }
      do {
        if (waiting.length === floor) return value;
        steps = waiting.pop();
      } while (!steps);
      if (guarded.length > 0 && guarded[guarded.length - 1] === waiting.length) guarded.pop();
    }
  }

  const runtime: Runtime = {
    depth: 0,
    value: null,
    standIns: new realm.Map<unknown, never>(),
    isMarked: Mark.isOn,
    mark: Mark.put,
    twinOf: Mark.twinOf,
    call(self, callee, args) {
      if (isDeep) {
        const twin = Mark.twinOf(callee, self);
        if (twin) {
          // A list that is written out costs the engine less.
          if (args.length === 1) runtime.value = apply(twin, self, [args[0]]);
          else runtime.value = args.length === 2 ? apply(twin, self, [args[0], args[1]]) : apply(twin, self, args);
          return true;
        }
        const standIn = runtime.standIns.get(callee);
        if (standIn) return standIn(self, args);
      }
      if (typeof callee !== "function") throw new realm.TypeError(`${typeof callee} is not a function`);
      runtime.value = apply(callee, self, args);
      return false;
    },
    enterWith: (nativeDepth, maxDepth) => (twin, args, self, binding) => {
      const { depth } = runtime;
      twin.prototype = prototype;
      if (depth === ASKED) {
        isKept = binding !== "call";
        return binding === "arrow" ? twin.bind(self) : twin;
      }
      const wasDeep = isDeep;
      const floor = waiting.length;
      try {
        // A function that has only a twin comes here at any depth.
        isDeep = depth >= nativeDepth;
        runtime.depth = isDeep ? depth - NATIVE_AFTER_OTHER_CODE : depth + 1;
        return drive(apply(twin, self, args) as Steps, maxDepth - depth, maxDepth);
      } finally {
        isDeep = wasDeep;
        runtime.depth = depth;
        runtime.value = null;
        if (waiting.length > floor) waiting.length = floor;
      }
    },
    markKeys(holder, ...keys) {
      for (const name of keys) Mark.put(holder[name as never]);
      return holder;
    },
    markLabelled(holder, label) {
      for (const name of Reflect.ownKeys(holder)) {
        const value: unknown = Reflect.getOwnPropertyDescriptor(holder, name)?.value;
        if (typeof value !== "function") continue;
        const text = apply(drive.toString, value, []) as string;
        // A function around the holder has the label more than once.
        if (text.split(label).length === 2 && value.prototype !== holder) Mark.put(value as Callable);
      }
      return holder;
    },
    proxyOf: (get, set) =>
      new realm.Proxy({}, { get: (_, name) => get(name), set: (_, name, value) => (set(name, value), true) }),
    boundTo: (self, fn) => (typeof fn === "function" ? (...args: unknown[]) => apply(fn, self, args) : fn),
  };
  Reflect.defineProperty(realm, key, { value: runtime });
  return runtime;
}
