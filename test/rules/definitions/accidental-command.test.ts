import { expect, test } from "vitest";
import { testerOf, withFrontMatter } from "../../support/memory.ts";

const { places } = testerOf("accidental-command");
const command = (body) => ({ ".claude/commands/c.md": withFrontMatter("description: d", body) });

test.each([
  "Write !`command` to run one.",
  "Write `` !`git status` `` to run it.",
  "<!-- !`make deploy` -->",
  "Por ejemplo:\r\n\r\n```\r\nRama: !`git branch`\r\n```\r\n",
  "```md\n---\ndescription: Reviews\n---\n!`git diff`\n```",
  "The syntax:\n\n````md\n```!\nnode -v\n```\n````",
])("reports %j", (body) => expect(places(command(body))).toHaveLength(1));

test.each([
  "Branch: !`git branch`",
  "The changes:\n\n```diff\n!`git diff`\n```",
  "For example, the version:\n\n```!\nnode -v\n```",
  "Escaped: \\!`command`. Say `Done !` or `command`.",
])("passes %j", (body) => expect(places(command(body))).toEqual([]));
