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
