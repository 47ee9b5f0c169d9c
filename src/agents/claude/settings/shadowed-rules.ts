// Allow rules that a broader rule overrides. The client tries deny rules, then ask rules, and allow rules last.
import { matcherOf } from "../../common/globs.ts";
import { matchesWildcards } from "../../../support/wildcards.ts";
import { candidatesOf, type PermissionRule } from "./permissions.ts";

/** The first of `rules` that matches every call that `allow` matches. */
export function shadowingRule(rules: readonly PermissionRule[], allow: PermissionRule): PermissionRule | undefined {
  return candidatesOf(rules, allow.specifier ?? "").find((rule) => covers(rule, allow));
}

function covers({ tool, specifier: broad }: PermissionRule, allow: PermissionRule): boolean {
  const isServerOfTool = tool.startsWith("mcp__") && allow.tool.startsWith(`${tool.replace(/__\*$/, "")}__`);
  if (tool !== allow.tool && !isServerOfTool) return false;
  const narrow = allow.specifier;
  if (broad === undefined || broad === narrow) return true;
  if (narrow === undefined) return false;
  if (tool === "Bash") {
    // The allow rule's pattern is matched as if it were a command. That is sound, because only a `*` matches its `*`.
    const [pattern = "", command = ""] = [broad, narrow].map((text) => text.replace(/:\*$/, " *"));
    return matchesWildcards(pattern, command) || pattern === `${command} *`;
  }
  const isInProject = (path: string): boolean => !/^(~|\/\/|!|\.\.)/.test(path);
  // Only a path from the project's root is compared, because any other may match at several depths.
  const path = /^\.?\/([^/].*)/.exec(narrow)?.[1] ?? (/^[^*/]+\/[^*]/.test(narrow) ? narrow : undefined);
  if (
    !/^(Read|Edit)$/.test(tool) ||
    path === undefined ||
    ![broad, narrow, path].every(isInProject) ||
    /[?[]/.test(broad)
  )
    return false;
  return matcherOf([broad.replace(/^\.\//, "/")]).matches(path.replaceAll("**", "*/*"));
}
