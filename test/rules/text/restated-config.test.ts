import { expect, test } from "vitest";
import { testerOf } from "../../support/memory.ts";

const { places } = testerOf("restated-config");
const prettier = { ".prettierrc": '{ "singleQuote": true, "semi": false, "tabWidth": 2, "printWidth": 100 }' };

test.each([
  ["Use single quotes, no semicolons.", prettier, 1],
  ["Indentación de 2 espacios", prettier, 1],
  ["Max line length: 88 characters", { "pyproject.toml": "[tool.ruff]\nline-length = 88\n" }, 1],
  ["Never use `any`", { "eslint.config.js": '"@typescript-eslint/no-explicit-any": "error"' }, 1],
  ["Use 4 spaces.", prettier, 0],
  ["Use single quotes in SQL.", prettier, 0],
  ["Use single quotes, and name booleans as questions.", prettier, 0],
  ["Use single quotes.", { "prettier.config.js": "// singleQuote: true" }, 0],
  ["Use single quotes.", {}, 0],
])("%s", (text, files, count) => expect(places({ "CLAUDE.md": `- ${text}\n`, ...files })).toHaveLength(count));
