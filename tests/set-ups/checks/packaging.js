import assert from "node:assert/strict";
import { run } from "../command.js";
import { OLDEST_ESLINT, REPOSITORY, tarball } from "../installs.js";

export const packagingChecks = {
  publint() {
    run(REPOSITORY, ["npx", "--no", "--", "publint", "--strict", tarball()]);
  },
  attw() {
    run(REPOSITORY, ["npx", "--no", "--", "attw", "--profile", "esm-only", tarball()]);
  },
  "the tarball installs with no warning about the plugin"() {
    assert.doesNotMatch(OLDEST_ESLINT.prepare().warnings, /eslint-plugin-tail-recursion/);
  },
};
