import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../../support/arbitraries.ts";
import { findingsOf, testerOf } from "../../support/memory.ts";
import { repository } from "../../support/repository.ts";

const { messages, severities, fixed } = testerOf("stale-version");
const npm = (dependencies, more = {}) => JSON.stringify({ dependencies, ...more });

test.each([
  ["Usamos Node 22.", ".nvmrc", "\uFEFFv22.3.0\r\n", "24\n"],
  ["- Node.js 20+", "package.json", npm({}, { engines: { node: ">=20.9" } }), npm({}, { engines: { node: ">=22" } })],
  [
    "| Layer | Choice |\n|---|---|\n| **React** | 18.3 |",
    "package.json",
    npm({ react: "^18.2.0" }),
    npm({ react: "^19.1.0" }),
  ],
  ["- `left-pad` ^1", "package.json", npm({ "left-pad": "1.3.0" }), npm({ "left-pad": "2.0.0" })],
  [
    "- Python 3.12",
    "pyproject.toml",
    '[project]\nrequires-python = ">=3.11,<4"',
    '[project]\nrequires-python = "~=3.13"',
  ],
  ["- Django 4.2", "requirements/base.txt", "Django~=4.2.1", "django[argon2]==5.1.2 ; python_version > '3'"],
  [
    "- Python 3.11",
    "pyproject.toml",
    '[tool.poetry.dependencies]\npython = "^3.11"',
    '[tool.poetry.dependencies]\npython = "^3.12"',
  ],
  ["Build it with Go 1.21 or later.", "go.mod", "module a\n\ngo 1.21.4", "module a\n\ngo 1.25.0"],
  ["- Rust 1.80+", "Cargo.toml", '[package]\nrust-version = "1.80"', '[workspace.package]\nrust-version = "1.85"'],
  ["- Axum 0.7", "Cargo.toml", '[dependencies]\naxum = "0.7.5"', '[dependencies]\naxum = { version = "0.8" }'],
  ["- Rails 7.1", "Gemfile", 'gem "rails", "~> 7.1.3"', 'gem "rails", "~> 8.0"'],
  ["- Ruby 3.2", ".tool-versions", "ruby 3.2.2", "ruby 3.4.1"],
  [
    "- Laravel 11",
    "composer.json",
    '{"require":{"laravel/framework":"^10.0|^11.0"}}',
    '{"require":{"laravel/framework":"^12.0"}}',
  ],
  ["- Java 17", "pom.xml", "<java.version>17</java.version>", "<java.version>21</java.version>"],
  ["- Java 17", "build.gradle.kts", "JavaLanguageVersion.of(17)", "JavaLanguageVersion.of(21)"],
  [
    "- Spring Boot 3.2",
    "build.gradle",
    "id 'org.springframework.boot' version '3.2.1'",
    "id 'org.springframework.boot' version '3.5.0'",
  ],
  [
    "- .NET 8",
    "src/A/A.csproj",
    "<TargetFrameworks>net8.0;net9.0</TargetFrameworks>",
    "<TargetFramework>net9.0</TargetFramework>",
  ],
])("%s against %s", async (text, file, right, wrong) => {
  const [before, after] = [right, wrong].map((manifest) => ({ "CLAUDE.md": `${text}\n`, [file]: manifest }));
  expect(messages(before)).toEqual([]);
  expect(severities(after)).toEqual(["warning"]);
  expect(findingsOf(after, {}, { before })).toMatchObject([{ rule: "reference-removed", severity: "warning" }]);
  expect(messages(await fixed(after))).toEqual([]);
});

test.each([
  "React 18+ is needed.",
  "We migrated from React 17.",
  "Do not write for React 17.",
  "It supports React 18/19.",
  "React 17 → 19",
  "Use ranges over numbers (Go 1.22+).",
  "Go 2 levels up.",
  "<!-- React 17 -->",
  "The tests react 17 times.",
])("%s", (text) => {
  expect(messages({ "CLAUDE.md": text, "package.json": npm({ react: "^19.0.0" }), "go.mod": "go 1.25" })).toEqual([]);
});

test("a monorepo's text is held against its own package, and the root's against any", () => {
  const packages = {
    "web/package.json": npm({ react: "^19.0.0" }),
    "old/package.json": npm({ react: "^18.0.0" }),
    ".nvmrc": "24",
  };
  expect(messages({ ...packages, "CLAUDE.md": "- React 18" })).toEqual([]);
  expect(messages({ ...packages, "web/CLAUDE.md": "- React 18\n- Node 22" })).toEqual([
    "The text says React 18, but web/package.json has ^19.0.0",
    "The text says Node.js 22, but .nvmrc has 24",
  ]);
});

test("a pin outweighs a wide range, and a broken manifest says nothing", () => {
  const wide = { "package.json": npm({}, { engines: { node: ">=18" } }), ".nvmrc": "24" };
  expect(
    ["Node 18", "Node 22", "Node 22+", "Node 24"].map((text) => messages({ ...wide, "CLAUDE.md": text }).length),
  ).toEqual([0, 1, 0, 0]);
  expect(messages({ "CLAUDE.md": "- React 18", "package.json": "{ nonsense" })).toEqual([]);
});

test("the manifest's own version, to any number of places, is never reported", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 2, max: 40 }), { minLength: 3, maxLength: 3 }),
      fc.constantFrom("", "^", "~", ">="),
      fc.integer({ min: 1, max: 3 }),
      (numbers, mark, places) => {
        const files = {
          "CLAUDE.md": `- Vue ${numbers.slice(0, places).join(".")}`,
          "package.json": npm({ vue: mark + numbers.join(".") }),
        };
        expect(messages(files)).toEqual([]);
      },
    ),
    runs(25),
  );
});

test("the project's own version is reported only if it was once right", () => {
  const cargo = (version) => ({ "Cargo.toml": `[package]\nname = "a"\nversion = "${version}"\n` });
  const repo = repository({ "CLAUDE.md": "Version: 0.7.0\n\nSchema version: 3.1.4\n", ...cargo("0.7.0") });
  expect(repo.commit(cargo("0.8.0")).found()).toEqual(["stale-version CLAUDE.md:1"]);
});
