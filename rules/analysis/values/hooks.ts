// Reading a property and converting a value run no code, unless the file declares some that could be meant.
import { perFile, type File } from "../file.ts";
import { routinesIn } from "../recursion/routines.ts";

interface Hooks {
  readonly getters: ReadonlySet<string>;
  /** A proxy, or a getter whose name the text does not give. */
  readonly hasAnyGetter: boolean;
  readonly hasConversion: boolean;
}

const DEFINED_GETTER =
  /(?:defineProperty\(\s*[\w$.]+,|__defineGetter__\()\s*(?:["']([^"']*)["'])?|defineProperties|Object\.create\([^)]*,/g;

const hooksIn = perFile((file): Hooks => {
  const { text } = file.source;
  const members = routinesIn(file).flatMap(({ member }) => member ?? []);
  const getters = new Set(members.filter(({ accessor }) => accessor === "get").map(({ name }) => name));
  const hasProxy = /\bnew Proxy\b|\bProxy\.revocable/.test(text);
  let hasAnyGetter = hasProxy || /\bget \[(?!Symbol)/.test(text);
  for (const [, name] of text.matchAll(DEFINED_GETTER)) {
    if (name === undefined) hasAnyGetter ||= /\bget\s*[(:,}]|__defineGetter__/.test(text);
    else getters.add(name);
  }
  const declaresMethod = /(?<![.\w$])(valueOf|toString)["']?\s*[(:=,}]|\.(valueOf|toString)\s*=(?!=)|\.toPrimitive\b/;
  return { getters, hasAnyGetter, hasConversion: hasProxy || declaresMethod.test(text) };
});

/** With no name, it is any property that is read. */
export function mayRunGetter(file: File, name: string | undefined): boolean {
  const { getters, hasAnyGetter } = hooksIn(file);
  return hasAnyGetter || (name === undefined ? getters.size > 0 : getters.has(name));
}

export function mayRunConversion(file: File): boolean {
  return hooksIn(file).hasConversion;
}
