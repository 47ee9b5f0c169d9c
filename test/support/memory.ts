// Lints files that are given as an object.
import { Document } from "../../src/syntax/document.ts";
import { changesIn, planFixes, withChanges } from "../../src/engine/fix.ts";
import { configIn } from "../../src/engine/find-config.ts";
import { lint, linterOf } from "../../src/engine/lint.ts";
import { memorySnapshot } from "../../src/repo/memory.ts";

export const documentOf = (text, path = "a.md") => new Document(path, { bytes: Buffer.from(text) });

export const parseConfig = (document, files = {}) => configIn(memorySnapshot(files), { document });

export const configOf = (config = {}, files = {}) =>
  parseConfig(documentOf(JSON.stringify(config), "config.json"), files);

const basesOf = ({ before = undefined, renames = {} } = {}) =>
  before && [{ snapshot: memorySnapshot(before), renames: new Map(Object.entries(renames)) }];

/** Without `config`, that among the files counts. `change` has the files `before` and the `renames`. */
export function resultOf(files, config?, change?) {
  const snapshot = memorySnapshot(files);
  return lint(snapshot, config ? configOf(config, files) : configIn(snapshot), { bases: basesOf(change) });
}

export const findingsOf = (files, config?, change?) => resultOf(files, config, change).findings;

const placeOf = ({ file, line, column, endColumn }) => `${file}:${line}:${column}-${endColumn}`;

/** The rules that report an error or a warning. */
export const rulesOf = (files, config?, change?) =>
  findingsOf(files, config, change).flatMap(({ rule, severity }) => (severity === "advice" ? [] : [rule]));

/** The files after every fix that `only` lets through. */
export async function fixedFiles(files, { unsafe = false, only = undefined, change = undefined } = {}) {
  const whole = linterOf(configOf(), { bases: basesOf(change) });
  const linter = async (snapshot) => {
    const result = await whole(snapshot);
    return { ...result, findings: result.findings.filter(({ rule }) => rule === (only ?? rule)) };
  };
  return changedFiles(files, changesIn(await planFixes(memorySnapshot(files), linter, unsafe)));
}

/** The files after some changes. */
export function changedFiles(files, changes) {
  const after = withChanges(memorySnapshot(files), changes);
  const contentOf = (path) => {
    if (path in files && !changes.some(({ file }) => file === path)) return files[path];
    const entry = after.entry(path);
    return entry.kind === "link" ? { link: entry.target } : after.read(path).bytes.toString();
  };
  return Object.fromEntries(after.files().map((path) => [path, contentOf(path)]));
}

/** One rule's view of a project. */
export function testerOf(id, change?) {
  const findings = (files, config?) => findingsOf(files, config, change).filter(({ rule }) => rule === id);
  return {
    findings,
    places: (files, config?) => findings(files, config).map(placeOf),
    messages: (files, config?) => findings(files, config).map(({ message }) => message),
    severities: (files, config?) => findings(files, config).map(({ severity }) => severity),
    fixed: (files) => fixedFiles(files, { unsafe: true, only: id, change }),
  };
}

export const withFrontMatter = (yaml, body = "Text.\n") => `---\n${yaml}\n---\n${body}`;

export const subagent = (yaml) => withFrontMatter(`name: a\ndescription: d\n${yaml}`);

export const notes = (count) => Array.from({ length: count }, (_, index) => `- Note ${index}.\n`).join("");

export const skill = (yaml, name = "s") => ({ [`.claude/skills/${name}/SKILL.md`]: withFrontMatter(yaml) });

/** On one line, so that a place is a column. */
export const settings = (value) => ({ ".claude/settings.json": JSON.stringify(value) });

export const hook = (handler, { event = "PreToolUse", ...group } = {}) => ({
  hooks: { [event]: [{ ...group, hooks: [{ type: "command", command: "true", ...handler }] }] },
});

export const plugin = (manifest = {}) => ({
  "p/.claude-plugin/plugin.json": JSON.stringify({ name: "p", ...manifest }),
});
