import fc from "fast-check";
import { expect, test } from "vitest";
import { hidesFailure, parseShell, shownCommands } from "../../src/syntax/shell.ts";

const wordsIn = (line) => shownCommands(line).map(({ words }) => words.map(({ text }) => text).join(" "));

test.each([
  ["cd web && npm run 'build' > out.log # a; b", ["cd web", "npm run build"]],
  ["CI=1 make test APP={app}", ["make test APP={app}"]],
  ["if npm test; then (just a | tee b); fi", ["npm test", "just a", "tee b"]],
  ["pnpm --filter <name> build $MODE", ["pnpm --filter %name% build %MODE"]],
  ['git commit -m "a && make b"', ["git commit -m a && make b"]],
  ["npm run a && (", ["npm run a"]],
])("finds the commands in %s", (line, commands) => expect(wordsIn(line)).toEqual(commands));

test("the tree of a script has its branches, and their offsets", () => {
  const source = '#!/bin/sh\nif grep -q ñ "$1"; then\n  exit 2\nelse exit 0; fi\n';
  const { clause, then, else: otherwise } = parseShell(source).tree.commands[0].command;
  const textOf = ({ commands: [{ command }] }) => source.slice(command.pos, command.end);
  expect([clause, then, otherwise].map(textOf)).toEqual(['grep -q ñ "$1"', "exit 2", "exit 0"]);
});

test("finds variables in redirections and here-documents, but not in a default", () => {
  const { variables } = parseShell("{ a ${A:-$B}; } > $C; cat <<E\n$D\nE\ncat <<'E'\n$F\nE");
  expect(variables.map(({ name }) => name)).toEqual(["A", "C", "D"]);
});

test.each([
  ["a || true", true],
  ["a || exit 0 # optional", true],
  ["a || :;", true],
  ["a || exit 2", false],
  ["a # || true", false],
  ["a || true; b", false],
])("whether %s hides a failure: %s", (source, hides) => expect(hidesFailure(parseShell(source))).toBe(hides));

test("a very deep expression does not overflow the stack", () => {
  expect(parseShell(`echo $((${"1+".repeat(50_000)}1))`).commands).toEqual([["echo", undefined]]);
});

test("any text can be read, and every word lies inside it", () => {
  const piece = fc.constantFrom(..."a $ ( ) { } [[ ]] ` \\ ' \" < > << | && ; if then case #".split(" "), " ", "\n");
  const holds = (text) => {
    parseShell(text);
    return shownCommands(text).every(({ words }) => words.every(({ start, end }) => start >= 0 && end <= text.length));
  };
  fc.assert(fc.property(fc.string({ unit: piece, maxLength: 30 }), holds), { seed: 1, numRuns: 2000 });
});
