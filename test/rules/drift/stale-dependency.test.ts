import { expect, test } from "vitest";
import { findingsOf, testerOf } from "../../support/memory.ts";

const { findings, messages, severities } = testerOf("stale-dependency");
const npm = (...names) => JSON.stringify({ devDependencies: Object.fromEntries(names.map((name) => [name, "1"])) });

test.each([
  ["Write tests with Jest.", "package.json", npm("jest"), npm("vitest", "@testing-library/jest-dom")],
  ["Valida con `zod`.", "package.json", npm("zod"), npm("valibot")],
  [
    "Tests use pytest.",
    "pyproject.toml",
    '[dependency-groups]\ndev = ["pytest-cov>=5"]',
    '[project]\ndependencies = ["flask"]',
  ],
  ["Queries go through GORM.", "go.mod", "require (\n\tgorm.io/gorm v1.25.0\n)", "module a"],
  ["Snapshots use `insta`.", "Cargo.toml", '[dev-dependencies]\ninsta = "1"', "[dev-dependencies]"],
  ["Tests use RSpec.", "Gemfile", 'gem "rspec-rails"', 'gem "rails"'],
  ["Tests use Pest.", "composer.json", '{"require-dev":{"pestphp/pest":"^3"}}', '{"require":{}}'],
  ["Getters come from Lombok.", "build.gradle", "compileOnly 'org.projectlombok:lombok'", "plugins {}"],
  ["Mock with Moq.", "A.csproj", '<PackageReference Include="Moq" Version="4.2" />', "<Project />"],
])("%s", (text, file, right, wrong) => {
  const [before, after] = [right, wrong].map((manifest) => ({ "CLAUDE.md": `${text}\n`, [file]: manifest }));
  expect(messages(before)).toEqual([]);
  expect(findings(after)).toMatchObject([{ severity: "warning" }]);
  expect(findingsOf(after, {}, { before })).toMatchObject([{ rule: "reference-removed", severity: "warning" }]);
});

test.each([
  ["Use Vitest, not Jest."],
  ["Nunca uses Jest."],
  ["Test with Jest or Mocha."],
  ["Test with Jest/Vitest."],
  ["## Roadmap\n\n- Cypress tests"],
  ["See `docs/jest.md`."],
  ["The back end uses Django."],
  ["The experts know Jest, Prisma and NestJS."],
  ["Vite builds the site.", { "site/package.json": npm("astro") }],
  ["Lint with Oxlint.", { ".github/workflows/ci.yml": "run: npx oxlint" }],
  ["Write tests with Jest.", { "web/package.json": "{ broken" }],
])("%s", (text, files = {}) =>
  expect(messages({ "CLAUDE.md": text, "package.json": npm("vitest"), ...files })).toEqual([]),
);

test("one finding has every place, and names what the project has instead", () => {
  const files = { "CLAUDE.md": "Write tests with Jest.\n\nJest runs in CI.\n", "package.json": npm("vitest") };
  expect(findings(files)).toMatchObject([
    { line: 1, related: [{ line: 3 }], help: expect.stringContaining("has Vitest") },
  ]);
});

test("a tool whose settings are there is advice, unless another does its job", () => {
  const python = { "CLAUDE.md": "Tests use pytest.\n", "requirements.txt": "flask\n" };
  expect(severities(python)).toEqual(["warning"]);
  expect(severities({ ...python, "tests/conftest.py": "" })).toEqual(["advice"]);
  const node = { "CLAUDE.md": "Write tests with Jest.\n", "jest.config.js": "" };
  expect(severities({ ...node, "package.json": npm("zod") })).toEqual(["advice"]);
  expect(severities({ ...node, "package.json": npm("vitest") })).toEqual(["warning"]);
});

test("the first of a list of choices is not relied on", () => {
  const saying = (text) => messages({ "CLAUDE.md": text, "package.json": npm("zod") });
  expect(saying("Open the page with Puppeteer, curl, or a browser.")).toEqual([]);
  expect(saying("Open the page with Puppeteer, then wait or retry.")).toHaveLength(1);
});
