import { describe, expect, test } from "vitest";
import { editorOn } from "../support/editor.ts";
import { subagent } from "../support/memory.ts";
import { folder, repository } from "../support/repository.ts";
import { badExamples, findingsOn, NO_TODO, shop, spanOf } from "../support/sample.ts";

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const AGENT = ".claude/agents/a.md";

describe("diagnostics", () => {
  test("are the command line's findings, also in files that are not open", async () => {
    const project = shop();
    const editor = await editorOn(project, { args: ["--stdio", "--advice"] });
    await eventually(editor.spans).toEqual(project.json("--advice").findings.map(spanOf).sort());
    const [contradiction] = editor.diagnostics.get("src/billing/CLAUDE.md");
    expect(contradiction.severity).toBe(1);
    expect(contradiction.relatedInformation[0].location.uri).toBe(editor.uriOf("CLAUDE.md"));

    await editor.connection.sendRequest("shutdown");
    await editor.connection.sendNotification("exit");
    expect((await editor.exited)[0]).toBe(0);
  });

  test("cover every rule's example, each in a project of its own", async () => {
    const examples = badExamples();
    const editor = await editorOn(examples.parent, { folders: examples.ids });
    await eventually(editor.spans).toEqual((await findingsOn(examples)).map(spanOf).sort());
  });

  test("follow an unsaved buffer into another file, and go when it is dropped", async () => {
    const editor = await editorOn(repository({ "CLAUDE.md": "Be brief.\n", "api/CLAUDE.md": "Never use tabs.\n" }));
    await editor.type("CLAUDE.md", "Use tabs.\n");
    await eventually(editor.spans).toEqual([expect.stringMatching(/^contradiction api\/CLAUDE.md:1:1-/)]);
    await editor.close("CLAUDE.md");
    await eventually(editor.spans).toEqual([]);
  });

  test.each(["file:", "file://localhost"])("reach an editor whose URIs start with %s", async (scheme) => {
    const editor = await editorOn(repository({ "CLAUDE.md": "@a.md\n" }), { scheme });
    await eventually(editor.spans).toEqual(["import-missing CLAUDE.md:1:1-1:6"]);
    await editor.type("CLAUDE.md", "\n@a.md\n");
    await eventually(editor.spans).toEqual(["import-missing CLAUDE.md:2:1-2:6"]);
  });

  test("follow the disk, also into a new folder", async () => {
    const project = repository({ "CLAUDE.md": "@docs/deep/a.md\n" });
    const editor = await editorOn(project);
    await eventually(editor.spans).toEqual(["import-missing CLAUDE.md:1:1-1:16"]);
    project.write({ "docs/deep/a.md": "A.\n" });
    await eventually(editor.spans).toEqual([]);
    project.write({ "docs/deep/a.md": "@b.md\n" });
    await eventually(editor.spans).toEqual(["import-missing docs/deep/a.md:1:1-1:6"]);
  });

  test("arrive while another file is written without pause", async () => {
    const project = repository({ "CLAUDE.md": "A.\n" });
    const editor = await editorOn(project);
    const logging = setInterval(() => project.write({ "server.log": "line" }), 20);
    await editor.type("CLAUDE.md", "@gone.md\n");
    await eventually(editor.spans)
      .toEqual(["import-missing CLAUDE.md:1:1-1:9"])
      .finally(() => clearInterval(logging));
  });

  test("reach a file that was never saved, a link, and a folder without git; not what git ignores", async () => {
    const project = folder({ "AGENTS.md": "A.\n", "CLAUDE.md": { link: "AGENTS.md" }, ".gitignore": "out\n" });
    const editor = await editorOn(project);
    await editor.type("../CLAUDE.md", "@gone.md\n");
    await editor.type("out/CLAUDE.md", "@gone.md\n");
    await editor.type("CLAUDE.md", "😀 ñ @gone.md\r\n");
    await editor.type(AGENT, subagent("tools: Task"));
    await eventually(editor.spans).toEqual(["import-missing CLAUDE.md:1:6-1:14", `invalid-tool ${AGENT}:4:8-4:12`]);
  });

  test("mark a broken configuration, and come back when its buffer is mended", async () => {
    const config = "agents-lint.config.json";
    const editor = await editorOn(repository({ "CLAUDE.md": "@gone.md\n", [config]: '{\n"rule": {}}' }));
    await eventually(editor.spans).toEqual([`undefined ${config}:2:1-2:7`]);
    expect(editor.messages).toEqual([`agents-lint: ${config}:2: unknown option "rule"; did you mean "rules"?`]);
    expect(await editor.ask("hover", "CLAUDE.md", "@go‸ne.md \n")).toBeNull();
    await editor.type(config, '{ "markdownlint": true }');
    await editor.type("CLAUDE.md", "See @gone.md \n");
    await eventually(editor.spans).toEqual([
      "import-missing CLAUDE.md:1:5-1:13",
      "markdownlint/MD009 CLAUDE.md:1:13-1:14",
    ]);
  });

  test("include a plugin's rules, whose logging does no harm", async () => {
    const project = repository({
      "CLAUDE.md": "TODO this.\n",
      "rule.mjs": `${NO_TODO}console.log("hello");`,
    }).install();
    const editor = await editorOn(project, { args: ["--plugin", "rule.mjs"] });
    await eventually(editor.spans).toEqual(["team/no-todo CLAUDE.md:1:1-1:6"]);
  });
});

describe("code actions", () => {
  const context = { diagnostics: [] };

  test.each([undefined, {}])("fix the finding on the line, in a file with a mark and CRLF", async (capabilities) => {
    const text = (tool) => subagent(`tools: ${tool}`).replaceAll("\n", "\r\n");
    const editor = await editorOn(repository({ [AGENT]: `\uFEFF${text("Task")}` }), { capabilities });
    const actions = await editor.ask("codeAction", AGENT, text("Ta‸sk"), { context });
    const action = actions.find(({ diagnostics }) => diagnostics[0].code === "invalid-tool");
    expect(action).toMatchObject({ title: "Write `Agent`. (invalid-tool)", kind: "quickfix", isPreferred: true });
    expect(editor.after(action.edit)).toEqual({ [AGENT]: text("Agent") });
  });

  test("offer an unsafe fix as such, and create its files", async () => {
    const editor = await editorOn(repository({ "CLAUDE.md": "Root.\n", "api/AGENTS.md": "API.\n" }));
    const [action] = await editor.ask("codeAction", "CLAUDE.md", "‸Root.\n", { context });
    expect([action.isPreferred, action.edit.documentChanges[0].kind]).toEqual([false, "create"]);
    expect(editor.after(action.edit)).toEqual({ "api/CLAUDE.md": "@AGENTS.md\n" });
  });

  test("fix all of a file as --fix does", async () => {
    const [file, text] = [".claude/rules/a.md", "---\nglobs: ./src/**\n---\nUse tabs.\n"];
    const project = repository({ [file]: text, "src/a.ts": "" });
    const editor = await editorOn(project);
    const [action, ...others] = await editor.ask("codeAction", file, `‸${text}`, {
      context: { ...context, only: ["source.fixAll"] },
    });
    project.lint("--fix");
    expect([editor.after(action.edit), others]).toEqual([{ [file]: project.read(file) }, []]);
  });
});

test("goes to an import's target, and gives costs on hover", async () => {
  const project = repository({
    "docs/guía.md": "<!-- free -->\n\nIds are strings.\n@more.md\n",
    "docs/more.md": "More.\n",
    "README.md": "# Hi\n",
    "src/a.ts": "",
  });
  const editor = await editorOn(project);
  const hover = async (file, text) => (await editor.ask("hover", file, text))?.contents.value;
  expect((await editor.ask("definition", "CLAUDE.md", "See @docs/g‸uía.md\n")).uri).toBe(editor.uriOf("docs/guía.md"));
  expect(await editor.ask("definition", "CLAUDE.md", "See `@docs/g‸uía.md`\n")).toBeNull();

  expect(await hover("CLAUDE.md", "See @docs/g‸uía.md\n")).toBe(
    "docs/guía.md: 2 lines, 8 estimated tokens. With 1 imported file: 10.\n" +
      "Claude Code loads it at every start, among 16 estimated tokens in all.",
  );
  expect(await hover("CLAUDE.md", "# A\n\n## ‸B\n\nText.\n\n## C\n")).toMatch(
    /^This section: 3 lines, 4 estimated tokens.\nCLAUDE.md: 7 lines/,
  );
  expect(await hover(".claude/rules/a.md", "---\npa‸ths: src/**\n---\nText.\n")).toContain(
    "a file that matches its paths",
  );
  expect(await hover("api/GEMINI.md", "A‸PI.\n")).toContain("Gemini CLI loads it for work in api/.");
  expect(await hover("README.md", "# H‸i\n")).toBeUndefined();
});

test("completes keys, tools, events and imports", async () => {
  const config = JSON.stringify({ claude: { tools: ["Newer"] } });
  const editor = await editorOn(
    repository({ "docs/a b.md": "A.\n", "docs/x.png": "", "agents-lint.config.json": config }),
  );
  const SETTINGS = ".claude/settings.json";
  for (const [file, text, label, expected] of [
    [AGENT, "---\nname: a\ndescr‸", "description", "---\nname: a\ndescription: "],
    [AGENT, "---\r\ntools: Read, Gr‸\r\n---\r\n", "Grep", "---\r\ntools: Read, Grep\r\n---\r\n"],
    [AGENT, "---\ntools:\n- Read\n- ‸\n---\n", "Newer", "---\ntools:\n- Read\n- Newer\n---\n"],
    [AGENT, "---\nhooks:\n  Pre‸", "PreToolUse", "---\nhooks:\n  PreToolUse: "],
    [
      AGENT,
      "---\nhooks:\n  PreToolUse:\n    - matcher: Edit|‸",
      "Write",
      "---\nhooks:\n  PreToolUse:\n    - matcher: Edit|Write",
    ],
    [
      ".claude/commands/a.md",
      "---\nallowed-tools: [Bash(git:*), ‸]",
      "Read",
      "---\nallowed-tools: [Bash(git:*), Read]",
    ],
    [".claude/skills/a/SKILL.md", "---\nallow‸: Read", "allowed-tools", "---\nallowed-tools: Read"],
    [AGENT, "---\nmodel: ‸", "opus", "---\nmodel: opus"],
    [SETTINGS, '{"perm‸"}', "permissions", '{"permissions"}'],
    [SETTINGS, '{"hooks": {"Sess‸": []}}', "SessionStart", '{"hooks": {"SessionStart": []}}'],
    [".claude/rules/a.md", "---\n‸\n---\n", "paths", "---\npaths: \n---\n"],
    [SETTINGS, '{"permissions": {"deny": ["Web‸"]}}', "WebFetch", '{"permissions": {"deny": ["WebFetch"]}}'],
    [SETTINGS, '{"hooks": {‸}}', "PreToolUse", '{"hooks": {"PreToolUse"}}'],
    ["CLAUDE.md", "See @docs/a‸", "a b.md", "See @docs/a\\ b.md"],
  ]) {
    const item = (await editor.ask("completion", file, text)).find((each) => each.label === label);
    expect(item && editor.edited(file, [item.textEdit]), text).toBe(expected);
  }
  for (const [file, text] of [
    [AGENT, "---\ntools: Bash(git ‸"],
    [AGENT, "---\nname: a\n---\ntools: ‸"],
    [AGENT, "---\ndescription: |\n  tools: ‸"],
    [".gemini/settings.json", '{"hooks": {‸}}'],
    ["tsconfig.json", '{"hooks": {‸}}'],
  ]) {
    expect(await editor.ask("completion", file, text), text).toEqual([]);
  }
});
