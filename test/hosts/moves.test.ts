// A finding that only moves is not new, for the hook and for the baseline.
import { describe, expect, test } from "vitest";
import { notes, subagent } from "../support/memory.ts";
import { repository } from "../support/repository.ts";

const BASELINE = "agents-lint.baseline.jsonl";
const SECTION = "# T\n\n## A\n\nAlways use tabs.\n\nNever use tabs.\n\n## B\n\nx\n";
const LONG = { "CLAUDE.md": notes(210) };

describe.each([
  [
    "an extract",
    { "CLAUDE.md": SECTION, "src/a.ts": "" },
    "lint extract CLAUDE.md --section A --rule a --paths 'src/**'",
  ],
  ["CLAUDE.md becoming a stub", LONG, "mv CLAUDE.md AGENTS.md; echo @AGENTS.md > CLAUDE.md"],
  ["CLAUDE.md becoming a link", LONG, "mv CLAUDE.md AGENTS.md; ln -s AGENTS.md CLAUDE.md"],
  ["a renamed subagent", { ".claude/agents/a.md": subagent("tools: Task") }, "cd .claude/agents; mv a.md b.md"],
])("%s", (_, files, script) => {
  test("passes the hook", () => {
    const repo = repository(files);
    expect(repo.lint().status).toBe(1);
    repo.sh(script);
    expect(repo.stage().found("--staged")).toEqual([]);
  });

  test("stays accepted, and --fix brings the baseline up to date", () => {
    const repo = repository(files);
    repo.sh(`lint baseline; ${script}`);
    expect(repo.commit().found()).toEqual([]);
    repo.lint("--fix");
    const fixed = repo.read(BASELINE);
    repo.sh("lint baseline");
    expect(fixed).toBe(repo.read(BASELINE));
  });
});

test("swapping two lines of a conflict is not new, and adding a copy of one is", () => {
  const [absolute, relative] = ["Imports are always absolute.\n\n", "Use relative imports.\n\n"];
  const repo = repository({ "CLAUDE.md": `@b.md\n\n${absolute}`, "b.md": absolute + relative });
  expect(repo.stage({ "b.md": relative + absolute }).found("--staged")).toEqual([]);
  expect(repo.stage({ "b.md": absolute + relative, "api/CLAUDE.md": relative }).found("--staged")).toContain(
    "contradiction api/CLAUDE.md:1",
  );
});

test("a mistake that is mended in one file and made in another is new", () => {
  const repo = repository({ ".claude/agents/a.md": subagent("tools: Task"), "api/CLAUDE.md": notes(250) });
  repo.sh("lint baseline; rm api/CLAUDE.md");
  repo.stage({
    ".claude/agents/a.md": subagent("tools: Read"),
    ".claude/agents/b.md": subagent("tools: Task").replace("name: a", "name: b"),
    "CLAUDE.md": notes(210).replaceAll("Note", "Item"),
  });
  expect(repo.found("--staged")).toEqual(
    expect.arrayContaining(["invalid-tool .claude/agents/b.md:4", "max-lines CLAUDE.md:201"]),
  );
});

test.each([
  ["a shorter path", "The entry is `src/app.tsx`.\n", "The entry is `src/app.ts`.\n"],
  ["a link that leaves a comment", "<!--\n[Entry](src/app.ts)\n-->\n", "[Entry](src/app.ts)\n"],
])("%s is new, though its letters stood in the old text", (_, before, after) => {
  const repo = repository({ "src/app.tsx": "x", "src/app.ts": "y" });
  repo.sh("git rm -q src/app.ts");
  expect(repo.commit({ "CLAUDE.md": before }).stage({ "CLAUDE.md": after }).found("--staged")).toEqual([
    "stale-path CLAUDE.md:1",
  ]);
});

test("--fix lowers the amount of an entry whose finding has shrunk", () => {
  const repo = repository({ "CLAUDE.md": notes(250) });
  repo.sh("lint baseline");
  repo.write({ "CLAUDE.md": notes(220) }).sh("lint --fix");
  expect(repo.write({ "CLAUDE.md": notes(246) }).found()).toEqual(["max-lines CLAUDE.md:201"]);
});

test("of two entries that a merge kept, the one that accepts the finding stays", () => {
  const entry = (amount) => `{"file":"CLAUDE.md","rule":"max-lines","amount":${amount}}\n`;
  const repo = repository({ "CLAUDE.md": notes(250), [BASELINE]: `{"version":1}\n${entry(211)}${entry(250)}` });
  expect(repo.lint("--fix").status).toBe(0);
  expect(repo.read(BASELINE)).toBe(`{"version":1}\n${entry(250)}`);
});

test.each([
  ["an empty file", "__init__.py", "", "pkgs/chat/__init__.py"],
  ["boilerplate", "tsconfig.json", '{ "extends": "../../base.json" }\n', "pkgs/chat/tsconfig.json"],
  ["a trivial file of another name", "tax.ts", "export {};\n", "pkgs/chat/index.ts"],
])("--fix does not follow %s into an unrelated package", (_, name, text, twin) => {
  const instructions = `Billing is set up in \`pkgs/billing/${name}\`.\n`;
  const repo = repository({
    "CLAUDE.md": instructions,
    [`pkgs/billing/${name}`]: text,
    "pkgs/billing/a.txt": "tax code",
  });
  repo.sh("git rm -rq pkgs/billing");
  expect(repo.stage({ [twin]: text }).lint("--staged", "--fix").stdout).toContain("reference-removed");
  expect(repo.read("CLAUDE.md")).toBe(instructions);
});
