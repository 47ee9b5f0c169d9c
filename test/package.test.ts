// The tarball, installed in a repository elsewhere without a network.
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { subagent } from "./support/memory.ts";
import { folder, PROJECT, repository } from "./support/repository.ts";

function installed() {
  // A copy is packed, because `prepare` would build dist/ anew under the other tests.
  const manifest = JSON.parse(fs.readFileSync(path.join(PROJECT, "package.json"), "utf8"));
  const copy = folder({ "package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  for (const name of [...manifest.files, "LICENSE", "README.md"])
    fs.cpSync(path.join(PROJECT, name), copy.path(name), { recursive: true });

  const project = repository({ "package.json": '{ "type": "module" }', ".gitignore": "node_modules\n" });
  const offline = `export npm_config_offline=true npm_config_cache='${copy.path("../cache")}' npm_config_update_notifier=false;`;
  const [packed] = JSON.parse(copy.sh(`${offline} npm pack --json`));
  project.sh(`${offline} npm install -D --no-audit --no-fund '${copy.path(packed.filename)}'`);
  return { project, packed, npx: (args) => project.sh(`${offline} npx agents-lint ${args}`) };
}

const CONSUMER = `
import { context, defineRule, fix, lint, type Finding } from "agents-lint";
const rule = defineRule({
  id: "team/short",
  severity: "warning",
  summary: "Too long",
  options: { most: 1 },
  *check({ files, optionsFor }) {
    for (const file of files) if (file.text.length > optionsFor(file.path).most) yield { at: file.span(), message: "Long" };
    // @ts-expect-error: there is no such option
    optionsFor("").least;
  },
});
const findings: Finding[] = (await lint({ plugins: [rule] })).findings;
console.log(findings[0]?.rule, (await fix()).changes.length, (await context()).agents[0]?.name);
`;

test("the tarball installs, guards a commit, and serves as a typed library", { timeout: 180_000 }, () => {
  const { project, packed, npx } = installed();
  expect(packed.unpackedSize).toBeLessThan(10_000_000);
  expect(fs.readdirSync(project.path("node_modules")).filter((name) => !name.startsWith("."))).toEqual(["agents-lint"]);
  const licences = project.read("node_modules/agents-lint/dist/THIRD-PARTY-LICENSES.txt");
  for (const name of ["commander", "markdownlint", "vscode-languageserver", "@orama/stemmers"])
    expect(licences).toMatch(new RegExp(`^${name} \\d.*\n\n[^]{0,400}(Copyright|License)`, "m"));

  npx("init --yes");
  const blocked = project.stage({ ".claude/agents/a.md": subagent("tools: Task") }).trySh("git commit -m add");
  expect([blocked.status, blocked.stderr]).toEqual([1, expect.stringContaining("invalid-tool")]);
  npx("--fix");
  project.sh("git commit -am add");
  expect(project.sh("git show HEAD:.claude/agents/a.md")).toContain("tools: Agent");

  project.write({ "use.ts": CONSUMER });
  const tsc = project.run(process.execPath, [
    path.join(PROJECT, "node_modules/typescript/bin/tsc"),
    "--strict",
    "--module",
    "nodenext",
    "use.ts",
  ]);
  expect([tsc.stdout, tsc.status]).toEqual(["", 0]);
  expect(project.run(process.execPath, ["use.js"]).stdout).toBe("team/short 0 a\n");
});
