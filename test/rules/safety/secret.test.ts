import { expect, test } from "vitest";
import { findingsOf, settings, testerOf } from "../../support/memory.ts";

const { places } = testerOf("secret");
// Put together here, so that no scanner takes this file for a leak.
const RANDOM = "q7Zp2Lk9Vx4Rb8Nw3Ty6Hd1sM5fJ0cKu8WeA";
const TOKEN = `ghp${"_"}${RANDOM}`;

test("finds a token by its pattern, and any random value under a telling key", () => {
  expect(places({ "CLAUDE.md": `Notes.\r\nUse ${TOKEN} here.\n` })).toEqual(["CLAUDE.md:2:5-45"]);
  expect(places(settings({ env: { GITHUB_TOKEN: TOKEN, SEARCH_API_KEY: RANDOM, BUILD_ID: RANDOM } }))).toHaveLength(2);
  expect(places({ "AGENTS.md": `postgres://shop:${RANDOM}@db.shop.dev/shop\n` })).toEqual(["AGENTS.md:1:17-53"]);
});

test.each([
  `ghp_${"x".repeat(36)}`,
  `ghp_${"1234567890abcdefghijklmnopqrstuvwxyz"}`,
  `AKIA${"IOSFODNN7EXAMPLE"}`,
  "xoxb-your-bot-token",
  "postgres://shop:mysecretpassword@db.shop.dev/shop",
  `postgres://shop:${RANDOM}@localhost:5432/shop`,
  "${SEARCH_API_KEY}",
  "sk-put-the-key-of-team-2-in-here",
])("%s is a placeholder", (value) =>
  expect(places({ ...settings({ env: { API_KEY: value } }), "CLAUDE.md": `${value}\n` })).toEqual([]),
);

test("no finding of any rule shows it, even with this rule off", () => {
  const files = {
    ...settings({ permissions: { allow: [`bash(curl -H ${TOKEN})`] } }),
    "CLAUDE.md": `Always send \`${TOKEN}\`.\n\nNever send \`${TOKEN}\`.\n`,
  };
  const findings = findingsOf(files, { rules: { secret: "off" } }).map((finding) => ({ ...finding, fix: undefined }));
  expect(findings.map(({ rule }) => rule)).toEqual(["ineffective-permission", "contradiction"]);
  expect(JSON.stringify(findings).toLowerCase()).not.toContain(RANDOM.slice(0, 6).toLowerCase());
});
