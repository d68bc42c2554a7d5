// The build minifies this module apart from the rest, since its text goes into the output.
export { runtimeOf } from "./core.ts";
export { addCallbackMethods, addForwarders } from "./stand-ins.ts";
