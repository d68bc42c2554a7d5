import { manifests, NESTED_LIST } from "./inputs.js";

function schemasOf(z) {
  const json = z.lazy(() => z.union([z.string(), z.number(), z.boolean(), z.array(json), z.record(z.string(), json)]));
  const person = z.object({ name: z.string().min(12), url: z.string().url().optional().nullable() });
  const tagged = (type) => z.object({ type, url: z.string().startsWith("git+") });
  const manifest = z.object({
    name: z.string().regex(/^[a-r]/),
    author: z.union([person, z.string().email()]),
    keywords: z.array(z.string().max(8)).default([]).readonly(),
    repository: z.discriminatedUnion("type", [tagged(z.literal("git").optional()), tagged(z.enum(["svn", "hg"]))]),
    funding: z.tuple([person, person]).optional(),
    exports: json,
  });
  const loose = z.object({ scripts: json, files: z.array(z.string()).catch([]) });
  return { json, manifest, both: z.intersection(loose, z.object({ scripts: json, files: json.optional() })) };
}

const INPUTS = [...manifests(), NESTED_LIST, { author: { name: 1 }, exports: { a: [null] } }];

export default async function* (load) {
  const v3 = await load("src/v3/index.js");
  const oldSchemas = schemasOf(v3);
  for (const [name, schema] of Object.entries({ ...oldSchemas, partial: oldSchemas.manifest.deepPartial() })) {
    const results = INPUTS.map((input) => schema.safeParse(input));
    yield [`v3 ${name}`, results.map(({ data, error }) => (error ? [error.format(), error.flatten()] : data))];
  }

  const z = await load("src/v4/index.js");
  const explain = (error) => [z.treeifyError(error), z.formatError(error), z.prettifyError(error)];
  const parseAll = (schema) =>
    INPUTS.map((input) => schema.safeParse(input)).map(({ data, error }) => (error ? explain(error) : data));
  for (const [name, schema] of Object.entries(schemasOf(z))) {
    yield [name, parseAll(schema)];
    for (const io of ["input", "output"]) {
      const jsonSchema = z.toJSONSchema(schema, { io, reused: "ref" });
      yield [`${name} as JSON Schema`, JSON.stringify(jsonSchema)];
      yield [`${name} from JSON Schema`, parseAll(z.fromJSONSchema(jsonSchema))];
    }
  }
}
