import { expect, test } from "vitest";
import { context, defineRule, fix, lint } from "../../dist/library.js";
import { subagent } from "../support/memory.ts";
import { folder, repository } from "../support/repository.ts";
import { shop } from "../support/sample.ts";

const AGENT = ".claude/agents/a.md";

test("lint and context give what the command line gives", async () => {
  const project = shop();
  const { checked, findings, powers } = project.json("--advice");
  expect(await lint({ root: project.root })).toEqual({ checked, findings, powers });
  expect(await context({ root: project.root, read: ["src/billing/tax.ts"] })).toEqual(
    project.json("context", "--text", "--read", "src/billing/tax.ts"),
  );
});

test("lint takes unsaved texts, paths, a configuration and a change", async () => {
  const project = repository({ "CLAUDE.md": "Use tabs.\n@gone.md\n", "api/a.ts": "" });
  const rules = async (options) => (await lint({ root: project.root, ...options })).findings.map(({ rule }) => rule);
  const files = { "./api/CLAUDE.md": "Never use tabs.\n" };
  expect(await rules({ files })).toEqual(["import-missing", "contradiction"]);
  expect(await rules({ files, paths: ["api/CLAUDE.md"] })).toEqual(["contradiction"]);
  expect(await rules({ config: { rules: { "import-missing": "off" } } })).toEqual([]);
  project.stage(files);
  expect(await rules({ staged: true })).toEqual(["contradiction"]);
});

test("fix writes, unless it is told not to or the text was given", async () => {
  const [before, after] = [subagent("tools: Task"), subagent("tools: Agent")];
  const project = repository({ [AGENT]: before });
  const expected = {
    checked: [AGENT],
    findings: [],
    powers: [],
    changes: [{ file: AGENT, before, after }],
    declined: [],
  };
  expect(await fix({ root: project.root, write: false })).toEqual(expected);
  expect(await fix({ root: project.root, files: { [AGENT]: before } })).toEqual(expected);
  expect(project.read(AGENT)).toBe(before);
  expect(await fix({ root: project.root })).toEqual(expected);
  expect(project.read(AGENT)).toBe(after);
});

test("a rule sees each file's kind and front matter", async () => {
  const rule = defineRule({
    id: "team/describe",
    severity: "warning",
    summary: "Describes",
    check: ({ files }) =>
      files.map((file) => ({
        at: file.span(),
        message: `${file.kind} ${file.loadsAtStart} ${file.frontMatter?.model}`,
      })),
  });
  const root = folder({ [AGENT]: subagent("model: opus"), "CLAUDE.md": "A.\n" }).root;
  const { findings } = await lint({ root, plugins: [rule] });
  expect(findings.map(({ message }) => message)).toEqual(["subagent false opus", "instructions true undefined"]);
});

test.each([
  [lint, { config: { rule: {} } }, 'unknown option "rule"'],
  [lint, { files: { "../a.md": "" } }, "outside the project"],
  [lint, { paths: ["gone"] }, "there is no file or folder"],
  [lint, { files: {}, staged: true }, "files cannot go with staged or since"],
  [context, { agent: "claud" }, 'did you mean "claude"?'],
  [context, { folder: "gone" }, "there is no folder gone"],
])("refuses bad options %#", (call, options, message) =>
  expect(call({ root: folder().root, ...options })).rejects.toThrow(message),
);

test("context hides a secret in the text that it returns", async () => {
  const token = `ghp_${"pLIix6MEOLeMa61EqJ"}omTEI1JEzO3joOj37H`;
  const result = JSON.stringify(await context({ root: folder({ "CLAUDE.md": `Log in with ${token}.\n` }).root }));
  expect(result).toContain("Log in with");
  expect(result).not.toContain(token.slice(8));
});

test("fix leaves out a fix that moves a file, with its edits", async () => {
  const project = folder({ ".claude/skills/a.md": "---\ndescription: d\n---\n[B](../../b.md)\n", "b.md": "B.\n" });
  expect(await fix({ root: project.root, unsafe: true })).toMatchObject({
    changes: [],
    findings: [{ rule: "unread-file" }],
  });
});
