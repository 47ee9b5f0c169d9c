import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { places } = testerOf("vague-instruction");

test.each(["Format code properly.", "Follow best practices.", "Write clean code.", "Escribe código limpio."])(
  "reports %j",
  (text) => expect(places({ "CLAUDE.md": `- ${text}\n` })).toEqual([`CLAUDE.md:1:3-${text.length + 3}`]),
);

test.each([
  "- Format code properly with `npm run format`.\n",
  "- Close database connections properly.\n",
  "- Write clean code. Keep functions under 40 lines.\n",
  "- Follow best practices:\n  - Validate the input.\n",
])("accepts %j", (text) => expect(places({ "CLAUDE.md": text })).toEqual([]));
