// The values of front matter. A wrong one is passed over: the subagent, skill or style still loads.
import { ANYTHING, choiceOf, depending, fits, objectOf, oneOf, textThat, type Schema } from "../../../syntax/schema.ts";
import * as v from "valibot";
import { MODELS, PERMISSION_MODES } from "../tables.ts";

export type FrontMatterKind = "subagent" | "skill" | "command" | "style";

/**
 * Empty values and placeholders are not checked: an empty value counts as absent, and the author's tools fill in a
 * placeholder.
 */
function unlessBlankOrPlaceholder(entries: Record<string, Schema>): Schema {
  const isUnchecked = (value: unknown): boolean =>
    value === null || value === "" || /\{\{|\$\{|^\{.*:null\}$|^"<.*>"$/.test(JSON.stringify(value));
  const checked = Object.entries(entries).map(
    ([key, schema]) => [key, depending((value) => (isUnchecked(value) ? ANYTHING : schema))] as const,
  );
  return objectOf({}, Object.fromEntries(checked));
}

function scalarLike(pattern: RegExp, wanted: string): Schema {
  return fits(v.union([v.string(), v.number(), v.boolean()]), (value) => pattern.test(String(value)), wanted);
}

/** `others` are the names that count besides the aliases and full ids. */
export function modelSchema(others: readonly string[]): Schema {
  const isId = (name: string): boolean =>
    /^arn:|^[\w./@:-]*claude-[a-z\d][\w.@:-]*$/.test(name) && !/^claude-[a-z-]*\d\.\d/.test(name);
  return textThat(
    (written) => {
      const name = written.trim().replace(/\[\dm\]$/i, "");
      return MODELS.includes(name.toLowerCase()) || isId(name) || others.includes(name);
    },
    `${choiceOf(["sonnet", "opus", "haiku", "fable", "inherit", "a full model id"])}`,
  );
}

export function frontMatterSchemas(models: readonly string[]): Record<FrontMatterKind, Schema> {
  const flag = scalarLike(/^(true|false|yes|no|on|off|1|0)$/i, "true or false");
  const effort = scalarLike(/^(low|medium|high|xhigh|max|\d+)$/i, "low, medium, high, xhigh or max");
  const skill = unlessBlankOrPlaceholder({
    "disable-model-invocation user-invocable background": flag,
    // A subagent's model is sent as written, but a skill's may be any name that /model takes.
    model: modelSchema([...models, "default"]),
    effort,
    context: scalarLike(/^(fork|inline)$/, "fork"),
    shell: scalarLike(/^(bash|powershell)$/i, "bash or powershell"),
  });
  return {
    subagent: unlessBlankOrPlaceholder({
      model: modelSchema(models),
      effort,
      background: flag,
      permissionMode: oneOf(PERMISSION_MODES),
      maxTurns: scalarLike(/^[1-9]\d*$/, "a whole number above 0"),
      memory: oneOf("user project local"),
      isolation: scalarLike(/^(worktree|remote)$/, "worktree"),
      "tools disallowedTools skills": fits(
        v.unknown(),
        (value) => typeof value === "string" || Array.isArray(value),
        "a list of names",
      ),
    }),
    skill,
    command: skill,
    style: unlessBlankOrPlaceholder({ "keep-coding-instructions force-for-plugin": flag }),
  };
}
