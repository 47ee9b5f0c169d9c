import fc from "fast-check";
import { expect, test } from "vitest";
import { projectOf } from "../../src/context/project.ts";
import { defaultConfig } from "../../src/engine/config.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { merged, partsOf } from "../../src/review/parts.ts";
import { promptOf } from "../../src/review/prompt.ts";
import { reviewedTexts } from "../../src/review/texts.ts";
import { quoteFinder } from "../../src/review/verify.ts";
import { sourcesOf } from "../../src/syntax/document-cache.ts";

const projectWith = (files) => projectOf(sourcesOf(memorySnapshot(files)), defaultConfig());

test("a quote is found however the file is wrapped, encoded or saved", () => {
  const words = fc.array(fc.constantFrom("año", "código", "`a/b`", "**no**", "😀", "x"), { maxLength: 8 });
  const saving = [
    fc.constantFrom(" ", "\n", "\r\n  ", "\u00a0"),
    fc.constantFrom("NFC", "NFD"),
    fc.constantFrom("", "\uFEFF"),
  ];
  const property = fc.property(words, words, ...saving, (before, inside, space, form, mark) => {
    const quote = ["start", ...inside, "end"];
    const sources = sourcesOf(
      memorySnapshot({ "a.md": mark + [...before, ...quote, "z"].join(space).normalize(form) }),
    );
    const find = quoteFinder(sources, []);
    expect(sources.open("a.md").slice(find("./a.md", quote.join(" ")))).toBe(quote.join(space).normalize(form));
    expect(find("a.md", `${quote.join(" ")} more`)).toBeUndefined();
  });
  fc.assert(property, { seed: 1 });
});

test("the parts hold every text whole, stay small, and each has the file that always loads", () => {
  const property = fc.property(fc.array(fc.integer({ min: 1, max: 9000 }), { maxLength: 6 }), (sizes) => {
    const nested = sizes.map((size, index) => [`p${index}/CLAUDE.md`, "Keep each handler thin.\n".repeat(size)]);
    const project = projectWith({ "CLAUDE.md": "Use cents.\n", ...Object.fromEntries(nested) });
    const texts = reviewedTexts(project);
    const parts = partsOf(project, texts);
    const joined = (all) => all.map(({ text }) => text).join("");
    expect(joined(merged(parts)) === joined(texts)).toBe(true);
    for (const part of parts) {
      expect(part[0].text).toBe("Use cents.");
      expect(project.tokensOf(joined(part))).toBeLessThan(50_100);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test("any line reaches the model as it is, in a form that no client acts on", () => {
  const line = fc.array(fc.constantFrom("@", "/etc", "$a", "\\", '"', " ", "\u001b", "\u{E0041}", "u0040", "##["));
  const property = fc.property(line, (pieces) => {
    const text = `a${pieces.join("")}z`;
    const project = projectWith({ "CLAUDE.md": text });
    const prompt = promptOf({ project, edit: undefined, withSecrets: [] }, partsOf(project, reviewedTexts(project))[0]);
    expect(prompt.replaceAll("\n", "")).not.toMatch(/@|\$a|##\[|[\p{Cc}\p{Cf}]/u);
    expect(JSON.parse(/^\{\n[^]*\n\}$/m.exec(prompt)[0]).files[0].lines).toEqual([text]);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
