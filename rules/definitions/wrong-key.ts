import type { Definition } from "../../src/agents/claude/definitions/definitions.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import { PERMISSION_KEYS } from "../../src/agents/claude/settings/schema.ts";
import { keysNotForProjects } from "../../src/agents/claude/settings/ignored-values.ts";
import type { ClaudeSetup } from "../../src/agents/claude/setup.ts";
import { flagOf } from "../../src/agents/claude/definitions/skills.ts";
import { dropOf } from "../../src/agents/claude/definitions/subagents.ts";
import { SKILL_KEYS, STYLE_KEYS, SUBAGENT_KEYS } from "../../src/agents/claude/tables.ts";
import { toolListsOf } from "../../src/agents/claude/definitions/tool-lists.ts";
import { judgeTool } from "../../src/agents/claude/tool-names.ts";
import { wrongKeysIn, type WrongKey } from "../../src/agents/claude/wrong-keys.ts";
import { fieldsOf, itemsOf, scalarOf, valueOf, type Data } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { meantData } from "../../src/syntax/json-faults.ts";
import { applyEdits, type Edit } from "../../src/syntax/span.ts";
import { dropsOf } from "../../src/agents/claude/settings/drop.ts";
import { excerpt, words } from "../../src/support/wording.ts";
import { defineRule, type Problem } from "../define-rule.ts";
import { reviewerWith } from "../examples.ts";
import { safetyOfEnabling } from "../safety/powers.ts";

const SUBAGENT_ALIASES = { allowedtools: "tools", tool: "tools" };
const SKILL_ALIASES = { tools: "allowed-tools" };
const SETTINGS_KEYS = words(`permissions hooks env model statusLine outputStyle sandbox enabledPlugins claudeMdExcludes
  extraKnownMarketplaces enableAllProjectMcpServers enabledMcpjsonServers disabledMcpjsonServers includeCoAuthoredBy`);
const PERMISSION_ALIASES = {
  allowed: "allow",
  allowedtools: "allow",
  denied: "deny",
  deniedtools: "deny",
  disallowedtools: "deny",
};
/** Keys that people put at the top of a settings file, each with its name under `permissions`. */
const STRAY_PERMISSIONS = new Map(
  Object.entries({
    allow: "allow",
    deny: "deny",
    ask: "ask",
    allowedTools: "allow",
    disallowedTools: "deny",
    ignorePatterns: "deny",
    defaultMode: "defaultMode",
    additionalDirectories: "additionalDirectories",
  }),
);

const CONSEQUENCES: Record<string, string> = {
  tools: ", so it has every tool",
  disallowedTools: ", so no tool is taken away",
  "disallowed-tools": ", so no tool is taken away",
  "allowed-tools": ", so no tool is approved",
  "disable-model-invocation": ", so the model can still invoke it",
  matcher: ", so the hook runs for everything",
};

export default defineRule({
  id: "wrong-key",
  severity: "error",
  severityVaries: "A key that only the user's or managed settings can set is a warning in a project's settings.",
  summary: "A key is ignored because it is misspelt or belongs in another kind of file",
  explanation: `A subagent takes \`tools\` and \`disallowedTools\`; a skill or a command takes \`allowed-tools\` and
\`disallowed-tools\`. Claude Code passes over the other spelling without a word, so \`allowed-tools\` on a subagent leaves
it every tool. The same goes for \`user_invocable\`, \`permission-mode\`, and \`deny\` outside \`permissions\` in settings,
and for keys such as \`pluginConfigs\` that a project's settings cannot set.

Not reported: a key beside the right one, a value that is the default anyway, and any other unknown key, which is
assumed to be your own.`,
  fix: {
    safety: "safe",
    summary: `Renames the key. That is unsafe unless the key only describes or restricts: \`allowed-tools\`, \`allow\` or \`hooks\`
would start to take effect. \`tools\` on a skill is left to you, because \`allowed-tools\` approves tools and limits none.`,
  },
  examples: () => ({
    bad: reviewerWith("description: Reviews a change\nallowed-tools: Read, Grep"),
    good: reviewerWith("description: Reviews a change\ntools: Read, Grep"),
  }),
  *check({ claude, setup, settings }) {
    const problems = [
      ...claude.definitions.flatMap((definition) => inDefinition(definition, settings.newer.tools)),
      ...setup.styles.flatMap(({ document }) =>
        wrongKeysIn(frontMatterOf(document)?.data, STYLE_KEYS).map((wrong) =>
          problemOf(document, wrong, "an output style"),
        ),
      ),
      ...setup.settings.flatMap(({ document }) => inSettings(document)),
      ...setup.settings.flatMap(({ document, folder }) => (folder === undefined ? [] : notForProjects(document))),
      ...inHooks(setup),
    ];
    yield* problems.filter(({ subject }) => !settings.newer.keys.includes(subject));
  },
});

function inDefinition(definition: Definition & { document: Document }, extraTools: readonly string[]): Problem[] {
  const { kind, document } = definition;
  const data = frontMatterOf(document)?.data;
  const wrong =
    kind === "subagent"
      ? wrongKeysIn(data, SUBAGENT_KEYS, SUBAGENT_ALIASES)
      : wrongKeysIn(data, SKILL_KEYS, SKILL_ALIASES);
  // A dropped subagent has its own finding.
  if (!wrong.length || (kind === "subagent" && dropOf(document))) return [];
  return wrong.filter(changesSomething).flatMap((key) => {
    const problem = problemOf(document, key, `a ${kind}`);
    const names = toolListsOf(definition).find((list) => list.key === key.field.key)?.names;
    if (!names) return [problem];
    const verdicts = names.map(({ name }) => (name === "*" ? "all" : judgeTool(name, extraTools).kind));
    // A skill for several agents may list those agents, or programs, under `tools`. Such a key is the author's own.
    if (!verdicts.some((verdict) => verdict === "valid" || verdict === "renamed")) return [];
    if (key.field.key === "tools")
      return [
        {
          ...problem,
          edits: undefined,
          help: "Write `allowed-tools` to let these tools run without a prompt, or list the tools to forbid under `disallowed-tools`.",
        },
      ];
    const isSound = verdicts.every((verdict) => ["valid", "renamed", "miscased"].includes(verdict));
    return [isSound ? problem : { ...problem, edits: undefined }];
  });
}

/** False if the right key with this value would do the same as no key. */
function changesSomething({ field: { value }, instead }: WrongKey): boolean {
  if (instead === "user-invocable") return flagOf(value) === false;
  if (instead === "disable-model-invocation") return flagOf(value) === true;
  return !isEmpty(value);
}

function isEmpty(value: Data): boolean {
  return value.kind === "scalar" ? (scalarOf(value) ?? "") === "" : !itemsOf(value).length && !fieldsOf(value).length;
}

function inSettings(document: Document): Problem[] {
  const data = meantData(document);
  const permissions = valueOf(data, "permissions");
  const renamed = [
    ...wrongKeysIn(data, SETTINGS_KEYS),
    ...wrongKeysIn(permissions, words(PERMISSION_KEYS), PERMISSION_ALIASES),
  ]
    .filter(changesSomething)
    .map((wrong) => {
      const problem = problemOf(document, wrong, "settings");
      // Under its right name, a value of the wrong type would discard the file.
      const mended = document.withText(applyEdits(document.text, problem.edits ?? []));
      return dropsOf(mended).length > dropsOf(document).length ? { ...problem, edits: undefined } : problem;
    });
  const strays = fieldsOf(data).flatMap(({ key, keySpan, value }): Problem[] => {
    const instead = STRAY_PERMISSIONS.get(key);
    if (!instead || valueOf(permissions, instead) || isEmpty(value)) return [];
    const form = key === "ignorePatterns" ? ", each as `Read(pattern)`" : "";
    const help = `Move its value to \`permissions.${instead}\`${form}.`;
    return [{ at: keySpan, subject: key, message: `\`${key}\` is ignored at the top of settings`, help }];
  });
  return [...renamed, ...strays];
}

function notForProjects(document: Document): Problem[] {
  return keysNotForProjects(meantData(document))
    .filter(({ field }) => !isEmpty(field.value))
    .map(({ field: { key, keySpan }, owner }) => ({
      severity: "warning",
      at: keySpan,
      subject: key,
      message: `\`${key}\` is ignored in a project's settings`,
      help: `Move it to ${owner === "user" ? "each user's ~/.claude/settings.json" : "your organisation's managed settings"}.`,
    }));
}

function inHooks(setup: ClaudeSetup): Problem[] {
  return setup.hooks().flatMap(({ set, group }) =>
    wrongKeysIn(group, ["matcher"], { matchers: "matcher", match: "matcher" })
      .filter(changesSomething)
      .map((wrong) => {
        const problem = problemOf(set.document, wrong, "a hook's entry");
        return wrong.field.value.kind === "scalar" ? problem : { ...problem, edits: undefined };
      }),
  );
}

function problemOf(document: Document, { field: { key, keySpan, value }, instead }: WrongKey, place: string): Problem {
  const edit: Edit = { ...keySpan, text: document.slice(keySpan).replace(key, instead) };
  return {
    at: keySpan,
    subject: key,
    message: `\`${excerpt(key)}\` is ignored in ${place}${CONSEQUENCES[instead] ?? ""}`,
    help: `Write \`${instead}\`.`,
    edits: edit.text === document.slice(keySpan) ? undefined : [edit],
    safety: safetyOfEnabling([{ key: instead, value }]),
  };
}
