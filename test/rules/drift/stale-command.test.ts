import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { places } = testerOf("stale-command");
const manifests = {
  "package.json": '{ "scripts": { "test": "x" }, "devDependencies": { "serve": "1", "preview": "1" } }',
  "apps/web/package.json": '{ "name": "@shop/web", "scripts": { "dev": "x" } }',
  Makefile: "VERSION := 1\ninclude mk/db.mk\n.PHONY: ghost\nlint fmt: deps # both\n\techo a: b\nimage-%:\n\ttrue\n",
  "mk/db.mk": "migrate::\r\n\ttrue\r\n",
  justfile: 'set shell := ["sh"]\nalias t := unit\nmod docs\nport := "x"\n\n@unit filter="": \n  true\n',
};

test.each([
  ["`npm run verify`", "1:10-16"],
  ["Run npm run verify first.", "1:13-19"],
  ["`CI=1 pnpm lint:fix --quiet`", "1:12-20"],
  ["`yarn build`", "1:7-12"],
  ["`bun run typecheck`", "1:10-19"],
  ["`pnpm --filter web test`", "1:20-24"],
  ["`npm run test -w apps/web`", "1:10-14"],
  ["`yarn workspace @shop/web test`", "1:27-31"],
  ["```sh\ncd apps/web\n$ npm run test # all\n```", "3:11-15"],
  ["`make -j 4 lint ghost V=1`", "1:17-22"],
  ["`just port`", "1:7-11"],
])("reports %j", (text, place) => expect(places({ "CLAUDE.md": text, ...manifests })).toEqual([`CLAUDE.md:${place}`]));

test.each([
  "`npm test`, `npm ci`, `npm run dev` in web, `npm run nope --if-present`, `npm run <script>`, `npm run test:*`",
  "`pnpm install`, `pnpm vitest`, `pnpm preview`, `pnpm -r dev`, `pnpm -F @shop/web dev`, `yarn add x`, `bun test`, `bun build a.ts`",
  "`make fmt`, `make migrate`, `make image-api`, `make -f other.mk x`, `make sure that it all builds`",
  "`just t`, `just unit slow`, `just docs::build`, `just --list`",
  "```sh\ncd apps/web && npm run dev\nnpm run test\n```",
  "Never run `npm run deploy`. Just make it work.",
])("accepts %j", (text) => expect(places({ "CLAUDE.md": text, ...manifests })).toEqual([]));

test("says nothing without a manifest, or with one that cannot be listed", () => {
  expect(places({ "CLAUDE.md": "`npm run a` and `make b`", Makefile: "include $(TOOLS)/all.mk\n" })).toEqual([]);
});

test.each([
  ["deno task NAME", "deno.jsonc", '{ "tasks": { "ship": "x" } } // tasks'],
  ["task NAME", "Taskfile.yml", "tasks:\n  release:\n    aliases: [ship]\nincludes:\n  docs: ./docs\n"],
  ["mise run NAME", ".config/mise.toml", '[tasks.ship]\r\nrun = "x"\r\n'],
  ["mise run NAME", "mise-tasks/ship.sh", "true\n"],
  ["uv run poe NAME --fast", "pyproject.toml", '[tool.poe.tasks]\nship = "x"\n'],
  ["tox -e py312,NAME", "tox.ini", "[testenv:ship]\ncommands = x\n"],
  ["bundle exec rake db:NAME", "Rakefile", "namespace :db do\n  task ship: :build\nend\n"],
  ["composer run NAME", "composer.json", '{ "scripts": { "ship": ["a", "b"] } }'],
  ["cargo test -p NAME", "crates/a/Cargo.toml", '[package]\nname = "ship"\n'],
  ["docker compose -f compose.dev.yml logs -f NAME", "compose.dev.yml", "services:\n  ship:\n    image: x\n"],
  ["docker-compose exec -u root NAME sh", "docker-compose.yml", "services:\n  ship:\n    image: x\n"],
])("holds `%s` against %s", (command, file, text) => {
  const found = (name) =>
    places({ "CLAUDE.md": `\`${command.replace("NAME", name)}\``, [file]: text, "Cargo.toml": "[workspace]\n" });
  expect([found("ship").length, found("sail").length]).toEqual([0, 1]);
});

test.each([
  ["rake db:migrate", "Rakefile", 'require_relative "config/application"\nRails.application.load_tasks\n'],
  ["task docs:build", "Taskfile.yml", "includes:\n  docs: ./docs\n"],
  ["poe lint", "pyproject.toml", '[project]\nname = "shop"\n'],
  ["mise run lint", "mise.toml", "[tasks\n"],
  ["cargo update -p serde", "Cargo.toml", '[package]\nname = "shop"\n'],
])("cannot judge `%s` by this %s", (command, file, text) => {
  expect(places({ "CLAUDE.md": `\`${command}\``, [file]: text })).toEqual([]);
});

test("advises to name the folder of a script that the root lacks", () => {
  expect(testerOf("stale-command").findings({ "CLAUDE.md": "Run `npm run dev`.", ...manifests })).toMatchObject([
    { severity: "advice", help: "Say that it is run in apps/web/, where apps/web/package.json has it." },
  ]);
});
