import { expect, test } from "vitest";
import { rulesOf, settings, testerOf } from "../../support/memory.ts";

const { fixed, places } = testerOf("ineffective-permission");
const listing = (list, ...rules) => settings({ permissions: { [list]: rules } });

test.each([
  ["Write(migrations/**)", "Edit(migrations/**)"],
  ["read(.env)", "Read(.env)"],
  ["Read (.env)", "Read(.env)"],
  ["Read(/etc/ssl/**)", "Read(//etc/ssl/**)"],
  ["Bash(git:push*)", "Bash(git push*)"],
  ["WebFetch(https://example.com/a)", "WebFetch(domain:example.com)"],
  ["Edit:*", "Edit"],
])("%s becomes %s", async (before, after) => {
  expect(places(listing("deny", before))).toEqual([`.claude/settings.json:1:25-${27 + before.length}`]);
  expect(await fixed(listing("deny", before))).toEqual(listing("deny", after));
});

test("what works, or is covered by the rule beside it, is left alone", () => {
  const working = [
    "Bash(npm run test:*)",
    "Bash(npm run test:*:unit)",
    "Bash(rm -rf /*:*)",
    "Bash(run_in_background:true)",
    "Agent(model:opus)",
    "mcp__db",
    "mcp__*",
    "Cd(~/a)",
    "Task(Explore)",
    "// Secrets",
    'Bash("/a b/c" --help)',
  ];
  expect(rulesOf(listing("deny", ...working, "Write(a/**)", "Edit(./a/**)", "Write(.env)", "Read(.env)"))).toEqual([]);
  expect(rulesOf(listing("allow", "mcp__db__*", "Glob(**)", "LS", "MultiEdit", "Write(*)"))).toEqual([]);
  expect(rulesOf({ ...listing("deny", "Read(/etc/**)"), "etc/a": "" })).toEqual([]);
});

test("an allow rule takes no wildcard for a tool", () => expect(places(listing("allow", "mcp__*"))).toHaveLength(1));

test("a name that may be newer is only a warning", () =>
  expect(rulesOf(listing("deny", "Teleport(a)"))).toEqual(["unknown-tool"]));

test("a duplicate key counts only if rules are lost", () => {
  const twice = (rule) => ({ ".claude/settings.json": `{"permissions":{"deny":["Bash"],"deny":["${rule}"]}}` });
  expect(places(twice("Read"))).toEqual([".claude/settings.json:1:17-23"]);
  expect(places(twice("Bash"))).toEqual([]);
});

test.each([
  ["deny", "Bash", "Bash(npm test)", 1],
  ["ask", "Bash(git:*)", "Bash(git status *)", 1],
  ["deny", "Bash(curl *)", "Bash(curl)", 1],
  ["deny", "Read(./vault/**)", "Read(./vault/open/**)", 1],
  ["deny", "Read(.env*)", "Read(./.env.example)", 1],
  ["deny", "mcp__db", "mcp__db__query", 1],
  ["deny", "Bash(git push *)", "Bash(git *)", 0],
  ["deny", "Bash(git branch -D *)", "Bash(git branch -d *)", 0],
  ["deny", "Read(./src/*.key)", "Read(./src/**)", 0],
  ["deny", "Read(./.env)", "Read(.env)", 0],
  ["deny", "mcp__db", "mcp__db2__query", 0],
])("%s %s over allow %s", (list, broad, narrow, found) => {
  const files = settings({ permissions: { [list]: [broad], allow: [narrow] } });
  expect(testerOf("ineffective-permission").severities(files)).toEqual(Array(found).fill("warning"));
});
