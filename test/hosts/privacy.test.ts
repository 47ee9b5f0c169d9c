// Secrets and the text of private files stay in, whatever the command.
import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { runAction } from "../support/action.ts";
import { editorOn } from "../support/editor.ts";
import { notes } from "../support/memory.ts";
import { BIN, repository } from "../support/repository.ts";

const BASELINE = "agents-lint.baseline.jsonl";
const [KEY, OTHER_KEY] = ["q7Zp2Lk9Vx4Rb8Nw3Ty6Hg==", "m3Rt8Qw1Zx5Lk2Pv9Bn4Jw=="];
const mcp = (key) => ({ ".mcp.json": JSON.stringify({ mcpServers: { a: { command: "x", env: { API_KEY: key } } } }) });

describe("a secret", () => {
  test("is in no output", () => {
    const repo = repository({
      "CLAUDE.md": `Always send \`API_KEY=${KEY}\`.\n\nNever send \`API_KEY=${KEY}\`.\n\n## Use TOKEN=${KEY} now\n\nA.\n\n## B\n\n${notes(210)}`,
      ".claude/settings.json": `{"permissions":{"deny":["Bash(run --token ${KEY})"],}}`,
      ".claude/mcp.json": mcp(KEY)[".mcp.json"],
    });
    const extract = ["extract", "CLAUDE.md", "--doc", "a.md", "--section"];
    for (const args of [
      ...["pretty", "json", "github", "sarif", "markdown", "gitlab"].map((format) => ["--advice", "--format", format]),
      ...["pretty", "json", "html"].map((format) => ["context", "--text", "--format", format]),
      ["--diff", "--unsafe-fixes"],
      [...extract, `Use TOKEN=${KEY} later`],
      [...extract, `Use TOKEN=${KEY} now`, "--diff"],
    ]) {
      const { stdout, stderr } = repo.lint(...args);
      expect(stdout + stderr, args.join(" ")).toMatch(/(\*|&#42;){6}/);
      expect(stdout + stderr, args.join(" ")).not.toMatch(/q7Zp2|y6Hg/i);
    }
    repo.lint("baseline");
    expect(repo.read(BASELINE)).not.toMatch(/q7Zp2|y6Hg|==/i);
  });

  test("reaches neither the agent, nor the Action's log and summary, nor an editor", async () => {
    const repo = repository({ "CLAUDE.md": "Hi.\n" });
    repo.write({ ".claude/settings.json": `{"permissions":{"allow":["bash(run --token ${KEY})"]}}` });
    const input = JSON.stringify({ hook_event_name: "Stop", session_id: "a", cwd: repo.root });
    const { log, summary } = runAction(repo, "workflow_dispatch", {}, { mode: "all" });
    const editor = await editorOn(repo);
    await expect.poll(() => editor.diagnostics.get(".claude/settings.json"), { timeout: 20_000 }).toHaveLength(2);
    const toAgent = repo.run(process.execPath, [BIN, "hook"], { input }).stdout;
    for (const output of [toAgent, log, summary, JSON.stringify([...editor.diagnostics])]) {
      expect(output).toContain("ineffective-permission");
      expect(output).not.toMatch(/q7Zp2|y6Hg/i);
    }
  });

  test("that is new never passes as an old one", () => {
    const repo = repository(mcp(KEY));
    expect(repo.stage(mcp(OTHER_KEY)).found("--staged")).toEqual(["secret .mcp.json:1"]);
    repo.write(mcp(KEY)).lint("baseline");
    expect(repo.commit().found()).toEqual([]);
    expect(repo.write(mcp(OTHER_KEY)).found()).toContain("secret .mcp.json:1");
  });

  test("stays accepted by a baseline of 0.1.0, which lets no change bring in another", () => {
    const entries = [
      { version: 1 },
      { file: ".mcp.json", rule: "secret", subject: "API_KEY ==" },
      {
        file: "CLAUDE.md",
        rule: "contradiction",
        subject: "always send token a1b2c3d4e5 | never send token a1b2c3d4e5",
      },
    ];
    const repo = repository({
      ...mcp(KEY),
      "CLAUDE.md": "Always send `TOKEN=a1b2c3d4e5`.\n\nNever send `TOKEN=a1b2c3d4e5`.\n",
      [BASELINE]: entries.map((entry) => `${JSON.stringify(entry)}\n`).join(""),
    });
    expect([repo.found(), repo.found("--no-baseline").length]).toEqual([[], 2]);
    expect(repo.stage({ ".mcp.json": `\n${repo.read(".mcp.json")}` }).found("--staged")).toEqual([]);
    expect(repo.stage(mcp(OTHER_KEY)).found("--staged")).toContain("secret .mcp.json:1");
  });
});

describe.each([".gitignore", ".git/info/exclude", "../global-ignore"])("with the patterns in %s", (source) => {
  const ignoring = (patterns, files) => {
    const repo = repository().write({ [source]: patterns });
    repo.sh(`git config core.excludesFile "${repo.path("../global-ignore")}"`);
    return repo.commit(files);
  };
  const SECTIONS = "# T\n\n## Big\n\nSome text.\n\n## B\n\nMore.\n";
  const PRIVATE = {
    "CLAUDE.local.md": "# A\n\nNever tell my clinic.\n\n## Therapy\n\n@salary.md\n\n## C\n\n@mine/notes.md\n",
    "mine/notes.md": "# Divorce\n\nA.\n\n# B\n\nB.\n",
    "api/CLAUDE.md": "Always tell my clinic.\n\n@gone.md\n",
  };

  test("the baseline and the page hold no private words, also not through a shared file's finding", () => {
    const repo = ignoring("CLAUDE.local.md\nmine/\n", PRIVATE);
    expect(repo.found()).toContain("contradiction api/CLAUDE.md:1");
    const page = repo.lint("context", "--format", "html").stdout;
    expect(page).toContain("@gone.md");
    expect(page).toContain("This finding involves a private file");
    expect(repo.lint("baseline").stdout).toContain("leaves out 2 findings caused by your private files");
    expect(repo.read(BASELINE)).toContain("gone.md");
    expect(page + repo.read(BASELINE)).not.toMatch(/never tell|therapy|salary|divorce/i);
    expect(repo.lint("context", "--format", "html", "--text").stdout).toContain("Therapy");
  });

  test.each([
    ["CLAUDE.md", ["--skill", "big"], "would lose the text"],
    ["CLAUDE.md", ["--doc", "vendor/lib/a.md"], "another git repository"],
    ["CLAUDE.local.md", ["--doc", "docs/"], "would share your private text"],
    ["CLAUDE.local.md", ["--doc", "docs/", "--diff"], "would share your private text"],
  ])("extract refuses %s %j", (file, flags, reason) => {
    const repo = ignoring(".claude/\nCLAUDE.local.md\n", { [file]: SECTIONS });
    repo.sh("git init -q vendor/lib");
    const { status, stdout, stderr } = repo.lint("extract", file, "--section", "Big", ...flags);
    expect([status, stdout, stderr, repo.read(file)]).toEqual([2, "", expect.stringContaining(reason), SECTIONS]);
  });

  test.skipIf(process.platform === "win32")("extract moves private text to an ignored file with the same mode", () => {
    const repo = ignoring("*.local.md\n", { "app/CLAUDE.local.md": SECTIONS });
    repo.sh("cd app; chmod 600 CLAUDE.local.md; lint extract CLAUDE.local.md --root . --section Big --doc docs/");
    expect(fs.statSync(repo.path("app/docs/big.local.md")).mode & 0o777).toBe(0o600);
    expect(repo.sh("git status --porcelain")).toBe("");
  });
});

test("a project in a folder that its repository ignores still gets a baseline", () => {
  const repo = repository({ ".gitignore": "app/\n", "app/CLAUDE.md": "@gone.md\n" });
  expect(repo.lint("baseline", "--root", "app").stdout).toContain("accepts 1 finding");
});
