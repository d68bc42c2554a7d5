import { manifests, NESTED_LIST } from "./inputs.js";

export default async function* (load) {
  const { default: _ } = await load("lodash.js");
  const data = manifests();
  const cyclic = { data, map: new Map([["list", NESTED_LIST]]), set: new Set([data[0], [1]]) };
  cyclic.self = cyclic;
  yield ["clone", _.cloneDeep(cyclic)];
  yield ["clone with", _.cloneDeepWith(data, (value) => (typeof value === "string" ? value.length : undefined))];
  yield ["merge", _.merge({}, ...data)];
  yield ["defaults", _.defaultsDeep({}, ...manifests())];
  yield ["equal", data.map((a) => manifests().map((b) => [_.isEqual(a, b), _.isMatch(a, _.pick(b, "license"))]))];
  yield ["flatten", [0, 1, 2, 3, Infinity].map((depth) => _.flattenDepth(NESTED_LIST, depth))];
  yield ["text", [_.toString([NESTED_LIST, -0, null]), _.camelCase(NESTED_LIST)]];
  yield ["omit", data.map((manifest) => _.omit(manifest, ["repository.url", "scripts", "exports"]))];
  yield ["sets", [_.xor([1, 2], [2, 3], [3, 4]), _.union(...NESTED_LIST), _.orderBy(data, ["license", "name"])]];
  const chain = _(data).map("keywords").flattenDeep().compact().uniq().sortBy().take(20);
  yield ["chain", [chain.value(), chain.plant(data.slice(2)).value()]];
}
