// The local functions that the generator form brings along.
import type { FunctionNode } from "../../analysis/ast.ts";
import type { Helper } from "../helper.ts";
import { boilerplate } from "./boilerplate.ts";

const RUN = `function $run«<Result>»(first«: $Steps<Result>»)«: Result» {
  const stack«: $Frame[]» = [first];
  let value«: unknown»;
  for (let frame = stack.pop(); frame; frame = stack.pop()) {
    const step = frame.next(value);
    if (step.done) value = step.value;
    else stack.push(frame, step.value);
  }
  return value« as Result»;
}`;

const RUN_WITH_ERRORS = `function $run«<Result>»(first«: $Steps<Result>»)«: Result» {
  const stack«: $Frame[]» = [first];
  let value«: unknown»;
  let hasThrown = false;
  for (let frame = stack.pop(); frame; frame = stack.pop()) {
    try {
      const step = hasThrown ? frame.throw(value) : frame.next(value);
      hasThrown = false;
      if (step.done) value = step.value;
      else stack.push(frame, step.value);
    } catch (error) {
      if (stack.length === 0) throw error;
      hasThrown = true;
      value = error;
    }
  }
  return value« as Result»;
}`;

/** `yield` has one type for a whole generator, and this gives each call its own. */
export const CALL = `function* $name<Result>(steps: $Steps<Result>): Generator<$Frame, Result, unknown> {
  return (yield steps) as Result;
}`;

export const IF_PRESENT = `function* $name«<Value, Result>»(
  value«: Value»,
  start«: (value: NonNullable<Value>) => $Steps<Result>»,
)«: Generator<$Frame, Result | undefined, unknown>» {
  if (value === null || value === undefined) return undefined;
  return «(»yield start(value)«) as Result»;
}`;

/** A missing receiver throws before the method's arguments are evaluated. */
export const PRESENT = `function $name«<Value>»(value«: Value»)«: Value» {
  if (value === null || value === undefined) throw new TypeError("The receiver is missing");
  return value;
}`;

/** A method call checks its receiver before it evaluates the arguments. */
export const CHECKED = `function $name(receiver«: $Self»)«: $Self» {
  if ($key in receiver) return receiver;
  throw new TypeError("The receiver lacks the method");
}`;

/** Declares each local function once, and only if the code uses it. */
export class Runtime {
  readonly run: string;
  readonly stepsType: string;
  readonly #frameType: string;
  readonly #helper: Helper;
  readonly #fn: FunctionNode;
  readonly #used = new Map<string, { name: string; code: string }>();

  constructor(helper: Helper, fn: FunctionNode) {
    this.#helper = helper;
    this.#fn = fn;
    this.run = helper.names.take("run", "drive");
    this.stepsType = helper.names.take("Steps", "CallSteps");
    this.#frameType = helper.names.take("Frame", "CallFrame");
  }

  #code(template: string, values: Record<string, string> = {}): string {
    const names = { run: this.run, Steps: this.stepsType, Frame: this.#frameType };
    return boilerplate(this.#helper.draft, this.#fn, template, { ...names, ...values });
  }

  /** The name under which the template is declared. */
  use(wish: string, template: string, values: Record<string, string> = {}): string {
    const name = this.#used.get(template)?.name ?? this.#helper.names.take(wish);
    if (!this.#used.has(template)) this.#used.set(template, { name, code: this.#code(template, { ...values, name }) });
    return name;
  }

  /** `reply` is the type of a `yield`. */
  types(reply: string): string[] {
    const Result = this.#helper.names.peek("Result", "Outcome");
    return [
      this.#code("type $Frame = Generator<$Frame, unknown, unknown>;"),
      this.#code("type $Steps<$Result> = Generator<$Frame, $Result, $reply>;", { Result, reply }),
    ];
  }

  /** Errors go through the waiting calls only where one of them has something to do about it. */
  functions(routesErrors: boolean): string[] {
    return [...[...this.#used.values()].map(({ code }) => code), this.#code(routesErrors ? RUN_WITH_ERRORS : RUN)];
  }
}
