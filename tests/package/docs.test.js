// Lints, fixes, compiles and runs the samples in the documentation. A fence's info string says what its sample is.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import plugin from "../../index.ts";
import { applyEdit } from "../support/edit.js";
import { fix, lint } from "../support/lint.js";
import { expectSameBehaviour } from "../support/promise.js";
import { compileErrors } from "../support/typescript.js";

const pages = ["README.md", ...readdirSync("docs", { recursive: true }).map((name) => join("docs", name))].filter(
  (path) => path.endsWith(".md"),
);

function samplesIn(page) {
  const rule = basename(page, ".md");
  let incorrect;
  const fences = readFileSync(page, "utf8").matchAll(
    /^```([jt]s) (incorrect|correct|fixed|suggested)(.*)\n([^]*?)^```/gm,
  );
  return [...fences].map(([, extension, role, info, code], index) => {
    const json = (key) => JSON.parse(new RegExp(`${key}=(\\S+)`).exec(info)?.[1] ?? "null");
    const preset = /preset=(\S+)/.exec(info)?.[1];
    const rules = rule in plugin.rules ? { [rule]: ["error", ...(json("options") ?? [])] } : {};
    const setup = { filename: `sample.${extension}`, rules, settings: json("settings"), preset };
    const sample = { index, role, code, setup, probe: /probe="([^"]*)"/.exec(info)?.[1], incorrect };
    if (role === "incorrect") incorrect = sample;
    return sample;
  });
}

function anchorsIn(page) {
  return Array.from(readFileSync(page, "utf8").matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor));
}

describe.each(pages)("%s", (page) => {
  const rule = basename(page, ".md");
  const findings = (code, setup) =>
    lint(code, setup).filter(({ ruleId }) => !(rule in plugin.rules) || ruleId?.endsWith(`/${rule}`));

  it.each(samplesIn(page))("sample $index is $role", ({ role, code, setup, probe, incorrect }) => {
    expect(compileErrors(setup.filename, code)).toEqual([]);
    if (role === "incorrect") expect(findings(code, setup)).not.toEqual([]);
    else if (role === "correct") expect(findings(code, setup)).toEqual([]);
    else if (role === "fixed") expect(fix(incorrect.code, setup).output).toBe(code);
    else {
      const suggestions = findings(incorrect.code, incorrect.setup).flatMap(({ suggestions = [] }) => suggestions);
      expect(suggestions.map(({ fix: edit }) => applyEdit(incorrect.code, edit))).toContain(code);
    }
    if (role === "fixed") expect(probe).toBeDefined();
    if (probe) expectSameBehaviour(setup.filename, incorrect.code, code, [probe]);
  });

  it("links only to files and headings that exist", () => {
    const links = Array.from(readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)]+)\)/g), ([, link]) => link);
    expect(links.filter((link) => !leadsSomewhere(page, link))).toEqual([]);
  });
});

it.each(Object.keys(plugin.rules))("the page of %s shows wrong and right code", (rule) => {
  const roles = samplesIn(`docs/rules/${rule}.md`).map(({ role }) => role);
  expect(roles).toEqual(expect.arrayContaining(["incorrect", "correct"]));
});
