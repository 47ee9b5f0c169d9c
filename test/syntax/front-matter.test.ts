import { expect, test } from "vitest";
import { valueOf } from "../../src/syntax/data.ts";
import { Document } from "../../src/syntax/document.ts";
import { frontMatterAt, frontMatterOf } from "../../src/syntax/front-matter.ts";

const documentOf = (text) => new Document("a.md", { bytes: Buffer.from(text) });

test.each([
  ["---\na: b\n---\nText", "\na: b\n", true],
  ["--- \r\na: b\r\n---", "\r\na: b\r\n", true],
  ["---\n---\n", "\n", true],
  ["---\n\n\n\n\n\n---\n", "\n\n\n\n\n\n", true],
  ["---\na: b\n\n\n\n ---\n", "\na: b\n\n\n\n ---\n", false],
])("splits %j", (text, inner, closed) => {
  const document = documentOf(text);
  const block = frontMatterAt(document, 0);
  expect([document.slice(block.inner), block.closed]).toEqual([inner, closed]);
});

test.each(["js", "JS", " javascript", "coffee", "constructor"])("never runs a block marked %j", (language) => {
  const document = documentOf(`---${language}\n{ a: globalThis.hasRun = true }\n---\n`);
  expect(frontMatterAt(document, 0).language).toBe(language.trim());
  expect(frontMatterOf(document)).toBeUndefined();
  expect(globalThis.hasRun).toBeUndefined();
});

test("values keep their places after the client has quoted some", () => {
  const document = documentOf('\uFEFF---\na: x: "y"\nb: plain\nc: *z\n---\n');
  const { data } = frontMatterOf(document);
  expect([..."abc"].map((key) => document.slice(valueOf(data, key).span))).toEqual(['x: "y"', "plain", "*z"]);
});
