import { manifests, NESTED_LIST } from "./inputs.js";

export default async function* (load) {
  const R = await load("es/index.js");
  const data = manifests();
  yield ["clone", R.clone(data)];
  yield ["merge", [data.reduce(R.mergeDeepRight), data.reduce(R.mergeDeepLeft)]];
  yield ["equal", R.xprod(data, manifests()).map(R.apply(R.equals))];
  yield ["flatten", [R.flatten(NESTED_LIST), R.unnest(NESTED_LIST)]];
  yield ["text", R.toString([data, NESTED_LIST])];
  for (const path of [["repository", "url"], ["keywords", 1], ["exports", ".", "types"], ["a", 0, "b"], []]) {
    const edits = [R.assocPath(path, 1), R.dissocPath(path), R.modifyPath(path, R.type), R.hasPath(path)];
    yield [`edit ${path}`, R.ap(edits, data)];
  }
  yield ["evolve", data.map(R.evolve({ name: R.toUpper, repository: { url: R.length }, keywords: [R.reverse] }))];
  yield ["spec", data.map(R.applySpec({ id: R.prop("name"), about: { keys: R.keys, both: [R.type, R.isEmpty] } }))];
  yield ["transduce", R.into([], R.compose(R.chain(R.keys), R.uniq, R.take(40)), data)];
}
