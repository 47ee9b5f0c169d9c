import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { toPlain } from "../../src/syntax/data.ts";
import { sourcesOf } from "../../src/syntax/document-cache.ts";
import { planExtraction } from "../../src/refactor/extraction.ts";
import { outlineIn } from "../../src/refactor/outline.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";
import { documentOf, rulesOf } from "../support/memory.ts";

const DOC = { kind: "doc", path: "docs/a.md", isFolder: false };
const DOCS = { kind: "doc", path: "docs", isFolder: true };
const RULE = { kind: "rule", name: "a", globs: ["api/**"] };
const SKILL = { kind: "skill", name: "a" };
const POINTER = 'When your task involves "A", read [`docs/a.md`](docs/a.md).';

/** The changed files. The first of `files` is the source. */
function extract(files, names, destination) {
  const snapshot = memorySnapshot(typeof files === "string" ? { "CLAUDE.md": files } : files);
  const source = sourcesOf(snapshot).open(snapshot.files()[0]);
  const { changes } = planExtraction(snapshot, source, [names].flat(), destination, snapshot);
  return Object.fromEntries(changes.map(({ file, after }) => [file, after]));
}

describe("the text", () => {
  const text = "# T\n\n## A\n\nOne.\n\n### Sub `x`\n\n```\n## B\n```\n\n## B\n\nTwo.\n";
  const moved = "## A\n\nOne.\n\n### Sub `x`\n\n```\n## B\n```\n";

  test("goes to a detail file, and leaves its heading and a pointer", () => {
    expect(extract(text, "A", DOC)).toEqual({
      "CLAUDE.md": `# T\n\n## A\n\n${POINTER} It covers "Sub x".\n\n## B\n\nTwo.\n`,
      "docs/a.md": moved,
    });
  });

  test("goes to a rule or a skill, and leaves nothing", () => {
    const rest = "# T\n\n## B\n\nTwo.\n";
    expect(extract(text, "A", RULE)).toEqual({
      "CLAUDE.md": rest,
      ".claude/rules/a.md": `---\npaths:\n  - "api/**"\n---\n\n${moved}`,
    });
    expect(extract(text, "A", { ...SKILL, description: "Does A" })).toEqual({
      "CLAUDE.md": rest,
      ".claude/skills/a/SKILL.md": `---\nname: a\ndescription: "Does A"\n---\n\n${moved}`,
    });
    expect(extract(text, "B", RULE)["CLAUDE.md"]).toBe(`# T\n\n${moved}`);
  });

  test("leaves the comments that speak of what follows", () => {
    const files = extract("<!-- begin -->\n## A\nOne.\n\n<!-- end -->\n## B\n", "A", RULE);
    expect(files["CLAUDE.md"]).toBe("<!-- begin -->\n\n<!-- end -->\n## B\n");
  });

  test("gets a pointer in its own language", () => {
    const files = extract("## Pagos\n\nLos precios están en céntimos y no se redondean.\n", "pagos", DOC);
    expect(files["CLAUDE.md"]).toContain('Cuando la tarea tenga que ver con "Pagos", lee [`docs/a.md`](docs/a.md).');
  });

  test("gets files of free names, whose pointers raise no finding", () => {
    const titles = ["1. Guía rápida", "Guía rápida!", "Guía rápida?", "测试", "Agents", "🚀"];
    const source = titles.map((title) => `## ${title}\n\nText.\n`).join("\n");
    const files = extract({ "CLAUDE.md": source, "docs/Notes.md": "" }, titles, DOCS);
    const names = ["guia-rapida", "guia-rapida-2", "guia-rapida-3", "测试", "agents-notes", "notes-2"];
    expect(Object.keys(files).slice(1)).toEqual(names.map((name) => `docs/${name}.md`));
    expect(rulesOf(files)).toEqual([]);
  });

  test("of a nested file stays with its folder", () => {
    const files = extract({ "pkg/CLAUDE.md": text }, "A", { ...RULE, globs: ["pkg/src/**", "./*.ts"] });
    expect(files["pkg/.claude/rules/a.md"]).toContain('paths:\n  - "src/**"\n  - "*.ts"\n');
  });

  test("of a description stays text in the front matter", () => {
    const description = 'Use: "x" --- y # z';
    const skill = extract(text, "A", { kind: "skill", name: "2024", description })[".claude/skills/2024/SKILL.md"];
    expect(toPlain(frontMatterOf(documentOf(skill)).data)).toEqual({ name: "2024", description });
  });
});

describe("a section", () => {
  const text = ["# API", "## Notes", "# Web", "## Notes", "## Notes", "## 🚀 **Configuración** `x`", "## C", "## C++"]
    .map((heading, index) => `${heading}\nText ${index}.\n`)
    .join("");

  test.each([
    ["API > Notes", 1],
    ["Notes:9", 4],
    ["configuracion x", 5],
    ["## 🚀 **Configuracio\u0301n** `x`", 5],
    ["C", 6],
    ["C++", 7],
  ])("is found as %j", (name, index) => expect(extract(text, name, DOC)["docs/a.md"]).toContain(`Text ${index}.`));

  test.each([
    [text, "Notes", '3 sections "Notes"; name one: "API > Notes", "Notes:7" and "Notes:9"'],
    [text, "Notes:8", 'has no section "Notes:8"'],
    [text, "Wep", 'did you mean "Web"?'],
    [text, ["Web", "C"], '"C" is part of "Web"'],
    ["```\n# A\n```\n", "A", "no headings"],
    ["# A\n# B\n", "A", "no text to move"],
    [`# A\n\n${POINTER}\n`, "A", "only points to another file"],
    [{ "CLAUDE.md": Buffer.from("# A\nAñ\n", "latin1") }, "A", "not in UTF-8"],
  ])("is refused with the reason (%#)", (files, name, reason) =>
    expect(() => extract(files, name, DOC)).toThrow(reason),
  );
});

test.each([
  [{ "docs/A.md": "" }, DOC, "exists already"],
  [{ "docs/a.md": { link: "gone.md" } }, DOC, "exists already"],
  [{ docs: { link: "../elsewhere" } }, DOC, "must lie inside the project"],
  [{}, { ...DOC, path: ".git/a.md" }, "must lie inside the project"],
  [{}, { ...DOC, path: "a.txt" }, "takes a .md file"],
  [{}, { ...RULE, name: "../a" }, "takes a name"],
  [{}, { ...RULE, globs: ["**"] }, "matches every file"],
  [{}, { ...SKILL, name: "Mi Guía" }, 'such as "mi-guia"'],
  [{ ".claude/commands/a.md": "" }, SKILL, "would hide"],
])("a destination is refused with the reason (%#)", (others, destination, reason) => {
  expect(() => extract({ "CLAUDE.md": "# A\nText.\n", ...others }, "A", destination)).toThrow(reason);
});

describe("references", () => {
  const FILES = { "docs/b.md": "", "my notes.md": "", "src/a.ts": "", "pkg/src/b.ts": "", "logo.png": "" };

  test.each([
    ["See @docs/b.md, and @./my\\ notes.md#top", "See @b.md, and @../my\\ notes.md#top"],
    ["@../outside.md @gone.md", "@../../outside.md @../gone.md"],
    ['[a](src/a.ts#L1 "t") ![b](./logo.png) [c](src/)', '[a](../src/a.ts#L1 "t") ![b](../logo.png) [c](../src/)'],
    ["[a](my%20notes.md) [b](<my notes.md>)", "[a](../my%20notes.md) [b](<../my%20notes.md>)"],
    ['<img src="logo.png">\n\n[b]: docs/b.md', '<img src="../logo.png">\n\n[b]: b.md'],
    ["[a](#a) [t](#título-1)", "[a](#a) [t](../CLAUDE.md#título-1)"],
    ...[
      "@scope/pkg @ana @~/x.md a@b.md `@docs/b.md` `src/a.ts`",
      "[a](https://example.com/a.md) [b](/src/a.ts) [text](url) `[c](src/a.ts)` [d](#nowhere)",
      "```md\n@docs/b.md [a](src/a.ts)\n```",
    ].map((same) => [same, same]),
  ])("%j becomes %j", (before, after) => {
    const files = extract({ "CLAUDE.md": `# Título 1\n## A\n\n${before}\n`, ...FILES }, "A", DOC);
    expect(files["docs/a.md"]).toBe(`## A\n\n${after}\n`);
  });

  test("a path that is relative to a nested file is spelt from the root when it leaves that folder", () => {
    const files = extract({ "pkg/CLAUDE.md": "## A\nSee `src/b.ts` and `src/a.ts`.\n", ...FILES }, "A", DOC);
    expect(files["docs/a.md"]).toBe("## A\nSee `pkg/src/b.ts` and `src/a.ts`.\n");
    expect(files["pkg/CLAUDE.md"]).toContain("[`docs/a.md`](../docs/a.md)");
  });

  test("links to a heading follow it", () => {
    const files = extract("[1](#use) [2](#use-1) [3](#use-2)\n# Use\n# A\n## Use\nx\n# Use\n", "A", DOC);
    expect(files["CLAUDE.md"]).toContain("[1](#use) [2](docs/a.md#use) [3](#use-1)");
  });

  test.each([
    ["[a](../CLAUDE.md#rates) [b](../CLAUDE.md#other)", "[a](../docs/a.md#rates) [b](../CLAUDE.md#other)"],
    ["[a](/CLAUDE.md#a%C3%B1o) `CLAUDE.md#rates`", "[a](/docs/a.md#año) `docs/a.md#rates`"],
    ['<a href="../AGENTS.md#rates">\n\n[r]: ../CLAUDE.md#a', '<a href="../docs/a.md#rates">\n\n[r]: ../docs/a.md#a'],
    ["[second](../CLAUDE.md#rates-1)", "[second](../CLAUDE.md#rates)"],
    ["`[a](../CLAUDE.md#rates)` [b](https://x.org/CLAUDE.md#rates)\n\n```\n[c](../CLAUDE.md#rates)\n```", undefined],
  ])("in another file, %j becomes %j", (before, after) => {
    const source = "# A\n## Rates\nx\n## Año\ny\n# Other\n## Rates\nz\n";
    const files = { "CLAUDE.md": source, "AGENTS.md": { link: "CLAUDE.md" }, "guide/b.md": before };
    expect(extract(files, "A", DOC)["guide/b.md"]).toBe(after);
  });

  test.each([
    ["## Testing", "Before you write or run tests"],
    ["## 3. Git & Commit Conventions", "Before you branch, commit or push"],
    ["## Adding a New Field Type", "Before adding a new field type"],
    ["## Plugins\n### Testing", 'When your task involves "Plugins: Testing"'],
    ["Los precios están en céntimos.\n## Despliegue", "Antes de desplegar"],
  ])("the pointer under %j says when to read", (headings, occasion) => {
    const files = extract(`${headings}\n\n1\n`, headings.split("# ").at(-1), DOC);
    expect(files["CLAUDE.md"]).toContain(`\n${occasion}, `);
  });

  test("both files get the definitions that they use", () => {
    const source = "[One]\n\n# A\n\n[x][two]\n\n[one]: src/a.ts\n\n# B\n\n[two]: docs/b.md\n[three]: logo.png\n";
    const files = extract({ "CLAUDE.md": source, ...FILES }, "A", DOC);
    expect(files["docs/a.md"]).toBe("# A\n\n[x][two]\n\n[one]: ../src/a.ts\n\n[two]: b.md\n");
    expect(files["CLAUDE.md"]).toContain("[three]: logo.png\n\n[one]: src/a.ts\n");
  });
});

describe("for any text", () => {
  const RUNS = { seed: 7, numRuns: Number(process.env.PROPERTY_RUNS ?? 300) };
  const line = fc.constantFrom(
    ...["", "", "", "# A", "## A", "## B", "## B", "### Ñu 🚀", " ## `C` > A:3 ##", "#", "===", "---", "```", "~~~"],
    ...["word", "two words  ", "- item", "-", "  - deep", "> quote", "> # A", "    code", "<!-- note -->", "<!--"],
    ...["-->", "<div>", "[a](b.md) @b.md", "[r]: b.md", "[r]", "\t"],
  );
  const cases = fc.tuple(
    fc.array(line, { maxLength: 30, size: "max" }),
    fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
    fc.constantFrom(DOC, DOCS, RULE, SKILL),
    fc.constantFrom("", "\n"),
  );
  const forAllMoves = (check) =>
    fc.assert(
      fc.property(cases, ([lines, picks, destination, ending]) => {
        const text = lines.join("\n") + ending;
        const outline = outlineIn(documentOf(text));
        const all = outline.sections.filter(({ blocks }) => blocks.length);
        const picked = all.filter((_, index) => picks.some((pick) => pick % all.length === index));
        const apart = picked.filter(
          ({ span }) => !picked.some((other) => other.span.start < span.start && span.start < other.span.end),
        );
        fc.pre(apart.length > 0);
        check({ text, outline, apart, destination, names: apart.map((section) => outline.nameOf(section)) });
      }),
      RUNS,
    );
  const linesOf = (text) =>
    text
      .replace(/(\.\.\/)+/g, "")
      .split("\n")
      .filter((each) => each.trim());

  test("no line is lost, and each file has its lines in their order", () =>
    forAllMoves(({ text, names, destination }) => {
      const files = Object.values(extract(text, names, destination));
      const left = files.flatMap(linesOf);
      for (const each of linesOf(text)) {
        expect(left).toContain(each);
        left.splice(left.indexOf(each), 1);
      }
      for (const file of files) {
        const original = linesOf(text);
        const own = linesOf(file === files[0] ? file : file.replace(/^---\n[^]*?\n---\n/, ""));
        for (const each of own.filter((kept) => !/^(When |\[r\]:)/.test(kept))) {
          expect(original).toContain(each);
          original.splice(0, original.indexOf(each) + 1);
        }
      }
    }));

  test("the other headings stay headings", () =>
    forAllMoves(({ text, outline, apart, names, destination }) => {
      const isMoved = (section) => section && (apart.includes(section) || isMoved(section.parent));
      const stays = (section) => !isMoved(destination.kind === "doc" ? section.parent : section);
      const titles = (sections) => sections.map(({ heading }) => heading.text.replace(/(\.\.\/)+/g, ""));
      const rest = documentOf(extract(text, names, destination)["CLAUDE.md"]);
      expect(titles(outlineIn(rest).sections)).toEqual(titles(outline.sections.filter(stays)));
    }));

  test("CRLF and a byte order mark stay, and change nothing else", () =>
    forAllMoves(({ text, names, destination }) => {
      const crlf = (each) => each.replaceAll("\n", "\r\n");
      const clean = Object.entries(extract(text, names, destination));
      expect(Object.entries(extract(`\uFEFF${crlf(text)}`, names, destination))).toEqual(
        clean.map(([file, after], index) => [file, (index ? "" : "\uFEFF") + crlf(after)]),
      );
    }));
});
