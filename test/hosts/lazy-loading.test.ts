// What a run loads, by V8's own record of the scripts that it compiled.
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { hook, settings } from "../support/memory.ts";
import { BIN, folder, PROJECT, repository } from "../support/repository.ts";

/** Words that only one part of the bundles holds. */
const PARTS = {
  markdownlint: "Trailing spaces",
  "markdownlint host": "in the front matter: ",
  eslint: "agents-lint/recommended",
  "JavaScript parser": "BABEL_PARSER_SYNTAX_ERROR",
  lsp: "textDocument/publishDiagnostics",
};

function codeLoadedBy(project, ...args) {
  const record = folder();
  project.run(process.execPath, args, { env: { NODE_V8_COVERAGE: record.root }, input: "" });
  return fs
    .readdirSync(record.root)
    .flatMap((name) => JSON.parse(record.read(name)).result)
    .flatMap(({ url }) =>
      url.startsWith("file:") && fs.existsSync(fileURLToPath(url)) ? fs.readFileSync(fileURLToPath(url), "utf8") : [],
    );
}

function loadedBy(project, ...args) {
  const code = codeLoadedBy(project, ...args);
  return Object.keys(PARTS).filter((part) => code.some((text) => text.includes(PARTS[part])));
}

test("a plain run loads no other host, nor markdownlint", () => {
  const project = repository({ "CLAUDE.md": "A.\n" }).stage({ "CLAUDE.md": "@gone.md\n" });
  for (const args of [[], ["--staged"], ["--fix"]]) expect(loadedBy(project, BIN, ...args)).toEqual([]);
});

test("after the first, a commit of code alone does not load markdownlint, even where it is on", () => {
  const project = repository({
    "CLAUDE.md": "A.\n",
    "a.ts": "",
    "agents-lint.config.json": '{ "markdownlint": true }',
  });
  project.lint("--staged");
  expect(loadedBy(project.stage({ "a.ts": "1;" }), BIN, "--staged")).toEqual([]);
  expect(loadedBy(project, BIN)).toEqual(["markdownlint"]);
});

test.each(["pretty", "json", "github"])("a commit of code that prints %s does not load the rules", (format) => {
  const project = repository({ "CLAUDE.md": "A.\n", "a.ts": "" });
  const hasRules = () =>
    codeLoadedBy(project, BIN, "--staged", "--format", format).some((text) => text.includes("Correct the path"));
  expect(hasRules()).toBe(true);
  project.stage({ "a.ts": "1;" });
  expect(hasRules()).toBe(false);
});

test("the JavaScript parser loads only for a guard in that language, in the command line and the library", () => {
  const guard = (command, file, text) => ({
    ...settings(hook({ command: `${command} "$CLAUDE_PROJECT_DIR"/${file}` })),
    [file]: text,
  });
  expect(loadedBy(repository(guard("sh", "g.sh", "exit 1")), BIN)).toEqual([]);
  const project = repository(guard("node", "g.js", 'console.error("Blocked"); process.exit(1);')).install();
  expect(loadedBy(project, BIN)).toEqual(["JavaScript parser"]);
  const use = 'console.log((await (await import("agents-lint")).lint()).findings[0].rule)';
  expect(project.run(process.execPath, ["--input-type=module", "-e", use]).stdout).toBe("hook-never-blocks\n");
});

test("the record does show each host where it is used", () => {
  const project = repository().install();
  expect(loadedBy(project, BIN, "lsp")).toEqual(["lsp"]);
  const imports = 'await import("agents-lint/eslint"); await import("agents-lint/markdownlint");';
  expect(loadedBy(project, "--input-type=module", "-e", imports)).toEqual(["markdownlint host", "eslint"]);
});

test("the modules of a plain run import no other host, so that none is evaluated", async () => {
  const entryPoints = [
    "src/hosts/cli/bin.ts",
    "src/hosts/cli/lint-command.ts",
    "src/hosts/lint-run.ts",
    "src/report/pretty.ts",
  ];
  const options = { absWorkingDir: PROJECT, bundle: true, packages: "external", platform: "node", outdir: "unused" };
  const { metafile } = await build({ ...options, entryPoints, write: false, metafile: true });
  const reached = new Set(entryPoints);
  for (const file of reached) {
    for (const { kind, path } of metafile.inputs[file]?.imports ?? [])
      if (kind === "import-statement") reached.add(path);
  }
  expect(reached).toContain("rules/index.ts");
  expect(
    [...reached].filter((file) =>
      /hosts\/(?!cli\/|lint-run|locate|subject|load-config)|watch|^markdownlint|^vscode/.test(file),
    ),
  ).toEqual([]);
});
