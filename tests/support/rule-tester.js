import { RuleTester } from "@typescript-eslint/rule-tester";
import { afterAll, describe, it } from "vitest";
import { typedParser } from "./typescript.js";

Object.assign(RuleTester, { afterAll, describe, it });

export const ruleTester = new RuleTester();

/** Spread into a test case to give it type information. */
export const withTypes = { filename: "sample.ts", languageOptions: { parser: typedParser } };
