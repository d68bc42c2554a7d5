import { manifests, NESTED_LIST } from "./inputs.js";

function* schemas({ Schema: S, SchemaAST, JSONSchema, ParseResult, Pretty, Arbitrary, FastCheck }) {
  const json = S.suspend(() =>
    S.Union(S.String, S.Number, S.Boolean, S.Array(json), S.Record({ key: S.String, value: json })),
  ).annotations({ identifier: "Json" });
  const name = S.String.pipe(S.minLength(4), S.maxLength(8));
  const tagged = (type) => S.Struct({ type: S.Literal(type), url: S.Trim }).pipe(S.filter(({ url }) => url !== ""));
  const manifest = S.Struct({
    name,
    version: S.TemplateLiteral(S.Number, ".", S.Union(S.Number, S.Literal("x")), ".", S.Number),
    repository: S.Union(tagged("git"), tagged("svn")),
    keywords: S.optional(S.Array(name)),
    engines: S.optional(S.Record({ key: name, value: S.NumberFromString })),
  });
  const refined = manifest.pipe(S.filter(({ name }) => name !== "terser"));
  const deferred = S.suspend(() => refined);
  const derived = {
    refined,
    picked: deferred.pipe(S.pick("name", "repository")),
    omitted: refined.pipe(S.omit("name")),
    plucked: S.pluck(refined, "name"),
    keys: S.keyof(S.suspend(() => manifest)),
    type: S.typeSchema(refined),
    encoded: S.encodedSchema(refined),
    bound: S.encodedBoundSchema(refined),
    partial: S.partial(S.Union(S.Struct({ name }), S.Struct({ version: name }))),
    required: S.required(S.mutable(S.Struct({ files: S.optional(S.Array(name)) }))),
    renamed: S.rename(S.Struct({ name }), { name: "id" }),
    extended: S.extend(S.Struct({ exports: json }), S.Union(S.Struct({ name }), S.Struct({ main: name }))),
  };
  const explain = (error) => [error.message, ParseResult.ArrayFormatter.formatErrorSync(error)];
  for (const [label, schema] of Object.entries(derived)) {
    const results = [...manifests(), NESTED_LIST].map((input) =>
      S.decodeUnknownEither(schema)(input, { errors: "all" }),
    );
    yield [label, [String(schema), results.map(({ left, right }) => (left ? explain(left) : right))]];
    yield [`${label} as JSON Schema`, JSONSchema.make(schema)];
  }
  const samples = FastCheck.sample(Arbitrary.make(manifest), { seed: 1, numRuns: 20 });
  yield ["samples", samples.map(Pretty.make(manifest))];
  yield ["properties", SchemaAST.getPropertySignatures(deferred.ast).map(String)];
  yield ["elements", String(SchemaAST.getNumberIndexedAccess(S.Union(S.Tuple(name), S.NonEmptyArray(json)).ast))];
}

function* collections({ Array: List, Chunk, Data, Equal, Graph, Hash, Inspectable, Iterable, MutableHashMap }) {
  const numbers = List.range(1, 60);
  const pieces = List.chunksOf(numbers, 7).map(Chunk.fromIterable);
  yield [
    "chunks",
    [
      ...Chunk.drop(
        pieces.reduce((all, piece) => Chunk.appendAll(all, piece)),
        9,
      ),
    ],
  ];
  yield ["iterables", [...Iterable.flatten([[], [1], [], [], numbers])]];
  yield ["adjacent", [...Iterable.dedupeAdjacent(numbers.map((n) => n >> 3))]];
  const keyed = numbers.map((n) => [n % 3 ? Data.struct({ n: n % 20 }) : n, n]);
  yield ["map", [...MutableHashMap.fromIterable(keyed)]];
  yield ["equality", [Hash.hash(new Date(0)), Equal.equals(Data.array(numbers), Data.array([...numbers]))]];
  yield ["inspection", [Inspectable.toJSON(NESTED_LIST), Inspectable.toStringUnknown(manifests())]];
  const graph = Graph.directed((draft) => {
    const nodes = numbers.map((n) => Graph.addNode(draft, n));
    for (const node of nodes.slice(1)) Graph.addEdge(draft, node >> 1, node, node);
  });
  for (const walk of ["dfs", "bfs", "dfsPostOrder"])
    yield [walk, [...Graph.values(Graph[walk](graph, { start: [0] }))]];
  yield ["topological", [...Graph.values(Graph.topo(graph))]];
}

async function* effects({ Cause, Config, ConfigProvider, Effect, FiberId, Match, Schema, Sink, Stream }) {
  const collect = async (stream) => [...(await Effect.runPromise(Stream.runCollect(stream)))];
  const numbers = Stream.range(1, 200, 16);
  const batch = Sink.foldUntil(0, 7, (total, n) => total + n);
  yield ["batches", await collect(Stream.transduce(numbers, batch))];
  yield ["scoped", await collect(Stream.flatMap(numbers, (n) => Stream.scoped(Effect.succeed(n * n))))];
  yield ["latest", await collect(Stream.zipLatestAll(Stream.make(1), Stream.make(2), Stream.make(3)))];
  const fibers = [1, 2, 3].map((id) => FiberId.runtime(id, 0)).reduce((all, id) => FiberId.combine(all, id));
  yield ["fibers", [[...FiberId.ids(fibers)], FiberId.threadName(fibers)]];
  const cause = Cause.parallel(Cause.sequential(Cause.fail("a"), Cause.interrupt(fibers)), Cause.fail("b"));
  const causes = Schema.Cause({ error: Schema.String, defect: Schema.Unknown });
  const encoded = Schema.encodeSync(causes)(cause);
  yield ["causes", [encoded, Schema.decodeSync(causes)(encoded).toJSON()]];
  const config = Config.unwrap({ server: { port: Config.integer("PORT") }, name: Config.string("NAME") });
  yield ["config", Effect.runSync(ConfigProvider.fromJson({ PORT: 80, NAME: "n" }).load(config))];
  const isOnGit = Match.type().pipe(
    Match.when({ repository: { type: "git" }, keywords: [Match.string] }, () => true),
    Match.orElse(() => false),
  );
  yield ["match", manifests().map(isOnGit)];
}

export default async function* (load) {
  const effect = await load("src/index.js");
  yield* schemas(effect);
  yield* collections(effect);
  yield* effects(effect);
}
