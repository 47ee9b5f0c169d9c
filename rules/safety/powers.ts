// A safe fix never widens what the agent may do. These tell whether a fix that brings text into effect would.
import { misplacedFrontMatter } from "../../src/agents/claude/misplaced-front-matter.ts";
import { fieldsOf, type Field } from "../../src/syntax/data.ts";
import type { Document } from "../../src/syntax/document.ts";
import { frontMatterOf } from "../../src/syntax/front-matter.ts";
import type { Span } from "../../src/syntax/span.ts";
import { words } from "../../src/support/wording.ts";
import type { Safety } from "../define-rule.ts";

/** The keys of settings and front matter that only describe or restrict. Any other is taken to grant something. */
const HARMLESS_KEYS = new Set(
  words(`$schema name description when_to_use argument-hint arguments metadata license compatibility color paths
    model effort maxTurns outputStyle keep-coding-instructions includeCoAuthoredBy attribution language
    tools disallowedTools disallowed-tools disable-model-invocation user-invocable
    deny ask disableBypassPermissionsMode disabledMcpjsonServers`),
);
/**
 * A line of front matter that approves a tool or starts a program. A comment beside `tools` counts too, because the
 * client may read its words as tools. The text is searched, since such front matter often does not parse.
 */
const GRANTING_LINE =
  /(^|[{,])[ \t]{0,40}["']?(allowed-tools|permissionMode|hooks|mcpServers|memory)["']?\s*:|^tools:.*#/m;

/** How safe it is to make the client read these fields, which it now ignores. */
export function safetyOfEnabling(fields: readonly Pick<Field, "key" | "value">[]): Safety {
  const keys = fields.flatMap((field) => (field.key === "permissions" ? fieldsOf(field.value) : field));
  return keys.every(({ key }) => HARMLESS_KEYS.has(key)) ? "safe" : "unsafe";
}

/** How safe it is to make the client read this front matter, which it now ignores. */
export function safetyOfReviving(document: Document, frontMatter: Span): Safety {
  return GRANTING_LINE.test(document.slice(frontMatter)) ? "unsafe" : "safe";
}

/** How safe it is to remove a comment, which may be all that keeps front matter below it from being read. */
export function safetyOfRemoving(document: Document, comment: Span): Safety {
  const below = frontMatterOf(document) ? undefined : misplacedFrontMatter(document, /./);
  return below && comment.end <= below.inner.start ? safetyOfReviving(document, below.inner) : "safe";
}
