// Built-ins that call a function, written as the specification has them, so that a compiled callback runs on the heap.
// As with the core, the text of each function is copied into the files that need it.
import type { Callable, Runtime, Steps } from "./core.ts";

/** `call`, `apply`, `bind` and `Reflect.apply`. */
export function addForwarders(realm: typeof globalThis, runtime: Runtime): void {
  const { Reflect } = realm;
  const { call, standIns } = runtime;
  const listOf = (list: unknown): unknown[] => Reflect.apply((...items: unknown[]) => items, null, list as []);
  const forward = (builtIn: Callable, standIn: (self: unknown, args: unknown[]) => boolean): void => {
    // A replacement of a built-in has to run.
    if (listOf.toString.call(builtIn).includes("[native code]")) standIns.set(builtIn, standIn);
  };
  if (standIns.has(Reflect.apply)) return;
  forward(Reflect.apply, (_, [fn, self, list]) => call(self, fn, typeof fn === "function" ? listOf(list) : []));
  forward(listOf.call, (fn, [self, ...args]) => call(self, fn, args));
  forward(listOf.apply, (fn, [self, list]) => call(self, fn, typeof fn === "function" ? listOf(list ?? []) : []));
  const { bind } = listOf;
  forward(bind, (fn, args) => {
    const bound = Reflect.apply(bind, fn, args) as Callable;
    const twin = runtime.twinOf(fn, args[0]);
    if (twin) runtime.mark(bound, Reflect.apply(bind, twin, args) as Callable);
    runtime.value = bound;
    return false;
  });
}

/** The callback methods of arrays, maps and sets, and `Array.from`. */
export function addCallbackMethods(realm: typeof globalThis, runtime: Runtime): void {
  type Items = Record<number, unknown> & { length: unknown };
  type Method = (self: never, callback: Callable, args: unknown[]) => Steps;
  const { Array, Map, Math, Object, Reflect, Set, Symbol } = realm;
  const { call, isMarked, standIns } = runtime;
  if (standIns.has(Array.from)) return;
  const textOf = (fn: unknown): string => call.toString.call(fn);
  const lengthOf = (items: Items): number => Math.min(Math.trunc(+(items.length as string)) || 0, 2 ** 53 - 1);

  function replace(holder: object, name: string, method: Method, callbackAt = 0): void {
    const builtIn = (holder as Record<string, Callable | undefined>)[name];
    // A replacement of a built-in has to run.
    if (!builtIn || !textOf(builtIn).includes("[native code]")) return;
    standIns.set(builtIn, (self, args) => {
      const callback = args[callbackAt];
      const isTaken = isMarked(callback) && self !== null && self !== undefined;
      runtime.value = isTaken ? method(Object(self) as never, callback, args) : Reflect.apply(builtIn, self, args);
      return isTaken;
    });
  }

  function speciesOf(items: Items): unknown {
    let maker: unknown = Array.isArray(items) ? items.constructor : undefined;
    // The `Array` of another realm does not count.
    if (maker !== Array && typeof maker === "function" && textOf(maker) === textOf(Array)) return Array;
    if (Object(maker) === maker) maker = (maker as Record<symbol, unknown>)[Symbol.species] ?? undefined;
    return maker === undefined ? Array : maker;
  }

  function put(maker: unknown, items: Items, index: number, value: unknown): void {
    if (maker === Array) items[index] = value;
    else Object.defineProperty(items, index, { value, writable: true, enumerable: true, configurable: true });
  }

  for (const name of ["forEach", "map", "filter", "flatMap", "some", "every"]) {
    const builds = name === "map" || name === "filter" || name === "flatMap";
    replace(Array.prototype, name, function* (items: Items, callback, args) {
      const length = Math.max(0, lengthOf(items));
      const maker = builds ? speciesOf(items) : Array;
      const built = new (maker as ArrayConstructor)(name === "map" ? length : 0);
      let count = 0;
      for (let index = 0; index < length; index++) {
        if (!(index in items)) continue;
        const item = items[index];
        call(args[1], callback, [item, index, items]);
        const result = yield;
        if (name === "map") put(maker, built, index, result);
        else if (name === "some" ? result : name === "every" && !result) return !!result;
        else if (name === "filter" && result) put(maker, built, count++, item);
        else if (name === "flatMap") {
          const parts: Items = Array.isArray(result) ? result : [result];
          for (let at = 0, end = lengthOf(parts); at < end; at++)
            if (at in parts) put(maker, built, count++, parts[at]);
        }
      }
      return builds ? built : name === "forEach" ? undefined : name === "every";
    });
  }

  for (const name of ["find", "findIndex", "findLast", "findLastIndex"]) {
    const [isBackwards, givesIndex] = [name.includes("Last"), name.includes("Index")];
    replace(Array.prototype, name, function* (items: Items, callback, args) {
      for (let done = 0, length = lengthOf(items); done < length; done++) {
        const index = isBackwards ? length - 1 - done : done;
        const item = items[index];
        call(args[1], callback, [item, index, items]);
        if (yield) return givesIndex ? index : item;
      }
      return givesIndex ? -1 : undefined;
    });
  }

  for (const name of ["reduce", "reduceRight"]) {
    replace(Array.prototype, name, function* (items: Items, callback, args) {
      let hasTotal = args.length > 1;
      let total = args[1];
      for (let done = 0, length = lengthOf(items); done < length; done++) {
        const index = name === "reduce" ? done : length - 1 - done;
        if (!(index in items)) continue;
        if (hasTotal) {
          call(undefined, callback, [total, items[index], index, items]);
          total = yield;
        } else total = items[index];
        hasTotal = true;
      }
      // The engine words the error.
      return hasTotal ? total : [].reduce(callback as never);
    });
  }

  for (const { prototype } of [Map, Set]) {
    const { entries } = prototype;
    replace(prototype, "forEach", function* (collection: object, callback, args) {
      for (const entry of Reflect.apply(entries, collection, []) as Iterable<unknown[]>) {
        call(args[1], callback, [entry[1], entry[0], collection]);
        yield;
      }
    });
  }

  function* from(self: object, callback: Callable, args: unknown[]): Steps {
    let maker = self as ArrayConstructor;
    try {
      // Only a constructor can be constructed through a proxy, and the trap keeps it from running.
      new new realm.Proxy(maker, { construct: () => ({}) })();
    } catch {
      maker = Array;
    }
    const iterate: unknown = (args[0] as Iterable<unknown>)[Symbol.iterator];
    let built: unknown[];
    let index = 0;
    if (iterate === undefined || iterate === null) {
      const items = Object(args[0]) as Items;
      const length = Math.max(0, lengthOf(items));
      for (built = new maker(length); index < length; index++) {
        call(args[2], callback, [items[index], index]);
        put(maker, built, index, yield);
      }
    } else {
      if (typeof iterate !== "function") return Array.from({ [Symbol.iterator]: iterate } as never);
      built = new maker();
      for (const item of { [Symbol.iterator]: () => Reflect.apply(iterate, args[0], []) as Iterator<unknown> }) {
        call(args[2], callback, [item, index]);
        put(maker, built, index++, yield 1);
      }
    }
    built.length = index;
    return built;
  }
  replace(Array, "from", from, 1);
}
