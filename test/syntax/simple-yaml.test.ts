import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSimpleYaml } from "../../src/syntax/simple-yaml.ts";
import { parseAnyYaml } from "../../src/syntax/yaml.ts";

const locate = (start, end) => ({ file: "a.md", start, end });

test.each([
  "\nname: review\ndescription: Reviews a diff, and says what's wrong (briefly).\n",
  "\r\ntools: [Read, 'Bash(git diff:*)']\r\n\r\nuser-invocable: false\r\n",
  '\npaths:\n  - "src/**/*.ts"\n  - docs/año\n',
  "\ndescription: >-\n  Two\n  lines\nmetadata:\n  version: 1.2.0\n  turns: 12\n",
])("reads %j as the library does", (text) => {
  expect({ data: parseSimpleYaml(text, locate) }).toEqual(parseAnyYaml(text, locate));
});

const pieces = [
  ..." :,#-[]{}\"'\\|>*&!?%@`~.0\t\r\u00a0\u2003\u0085\ufeffñ",
  ": ",
  " #",
  "1.2",
  "1.2.3",
  "1e3",
  "0x1",
  "---",
];
const word = fc.constantFrom("a", "Read", "b c", "12", "true", "True", "null", '"q"', "'q'");
const odd = fc.array(fc.oneof(word, fc.constantFrom(...pieces)), { maxLength: 4 }).map((parts) => parts.join(""));
const value = fc.oneof({ arbitrary: word, weight: 3 }, odd);
const below = (lead) =>
  fc
    .tuple(fc.constantFrom("", " ", "  ", "  "), fc.array(value, { minLength: 1, maxLength: 3 }))
    .map(([indent, items]) => items.map((item) => `\n${indent}${lead}${item}`).join(""));
const entry = fc.oneof(
  value.map((text) => `key: ${text}`),
  fc.array(value, { maxLength: 3 }).map((items) => `key: [${items.join(", ")}]`),
  below("- ").map((lines) => `list:${lines}`),
  below("inner: ").map((lines) => `a.map:${lines}`),
  fc.tuple(fc.constantFrom(">", "|", ">-", "|-", "|+"), below("")).map(([header, lines]) => `text: ${header}${lines}`),
  fc.constantFrom("", "", " ", "   "),
  odd,
);
const indented = fc
  .array(entry, { minLength: 1, maxLength: 2 })
  .map((entries) => `outer:\n${entries.join("\n").replace(/^/gm, "  ")}`);

test("whatever it reads, the library reads in the same way, with the same places", () => {
  let read = 0;
  const entries = fc.array(fc.oneof({ arbitrary: entry, weight: 4 }, indented), { minLength: 1, maxLength: 3 });
  const property = fc.property(entries, fc.constantFrom("\n", "\r\n"), (lines, lineEnd) => {
    const text = `\n${lines.join("\n")}\n`.replaceAll("\n", lineEnd);
    const data = parseSimpleYaml(text, locate);
    if (!data) return;
    read++;
    expect({ data }).toEqual(parseAnyYaml(text, locate));
  });
  fc.assert(property, { seed: 5, numRuns: 30 * Number(process.env.PROPERTY_RUNS ?? 100) });
  expect(read).toBeGreaterThan(300);
});
