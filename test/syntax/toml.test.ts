import fc from "fast-check";
import { parse, stringify } from "smol-toml";
import { expect, test } from "vitest";
import { toPlain } from "../../src/syntax/data.ts";
import { Document } from "../../src/syntax/document.ts";
import { follow } from "../../src/syntax/schema.ts";
import { parseToml } from "../../src/syntax/toml.ts";

const documentOf = (text) => new Document("a.toml", { bytes: Buffer.from(text) });

const SAMPLE = `# [not.a.table]
top = "a \\" # b" # c
"quoted key".'and.more' = 1_000
long = """
[also.not] = ""a"""""
raw = '''x\\'''
list = [
  1, # one
  [true, { a.b = -1.5e3 }],
]

[[hooks.Stop]]
matcher = "first"
[[hooks.Stop.hooks]]
command = 'one'
[[ hooks . Stop ]]
[[hooks.Stop.hooks]]
command = 'two'
[hooks]
late = {}
`;

test.each([
  ["LF", SAMPLE],
  ["CRLF and a byte order mark", `\uFEFF${SAMPLE.replaceAll("\n", "\r\n")}`],
])("gives each value its place, with %s", (_, text) => {
  const document = documentOf(text);
  const { data } = parseToml(document);
  const written = (...way) => document.slice(follow(data, way).value.span);
  expect(toPlain(data)).toEqual(parse(text.replace("\uFEFF", "")));
  expect(written("top")).toBe('"a \\" # b"');
  expect(written("quoted key", "and.more")).toBe("1_000");
  expect(written("list", 1, 1)).toBe("{ a.b = -1.5e3 }");
  expect(written("hooks", "Stop", 1, "hooks", 0, "command")).toBe("'two'");
});

test("reads a date with a space in it as one value", () => {
  const { data } = parseToml(documentOf("a = 1979-05-27 07:32:00Z\nb = 2\n"));
  expect(toPlain(data)).toEqual({ a: "1979-05-27T07:32:00.000Z", b: 2 });
});

test("puts a syntax error on its line", () => {
  const document = documentOf("a = 1\nb = nope\n");
  expect(document.slice(parseToml(document).fault.span)).toBe("b = nope");
});

test("notes a nesting that is too deep", () => {
  const document = documentOf(`${"a.".repeat(5000)}a = 1\n`);
  expect(parseToml(document)).toEqual({});
  expect([...document.exceededLimits]).toEqual(["its TOML is nested more than 100 levels deep"]);
});

test("agrees with smol-toml on any document", () => {
  const { table } = fc.letrec((tie) => ({
    table: fc.dictionary(fc.string({ maxLength: 4 }), tie("value"), { maxKeys: 3 }),
    value: fc.oneof({ maxDepth: 3 }, fc.string(), fc.integer(), fc.array(tie("value"), { maxLength: 3 }), tie("table")),
  }));
  const agrees = fc.property(table, (value) => {
    const text = stringify(value);
    expect(toPlain(parseToml(documentOf(text)).data)).toEqual(parse(text));
  });
  fc.assert(agrees, { seed: 1, numRuns: 200 });
});
