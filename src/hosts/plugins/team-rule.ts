// Adapts a rule written with the library's `defineRule` to the engine, and validates the rule and all that it returns.
import * as v from "valibot";
import type { Problem, RuleContext } from "../../../rules/define-rule.ts";
import type { Span } from "../../syntax/span.ts";
import type { AddedRule } from "../../engine/added-rules.ts";
import { redactText } from "../../secrets/redact.ts";
import { messageOf, UsageError } from "../../support/errors.ts";
import type { Rule } from "../library/types.ts";
import { documentAt } from "../../syntax/document-cache.ts";
import { agentFilesOf } from "./agent-files.ts";

type Context = RuleContext<Record<string, unknown>>;

const RULE = v.object({
  id: v.pipe(
    v.string(),
    v.regex(/^(?!agents-lint\/|markdownlint\/)[\w@./-]+\/[\w-]+$/, 'needs a prefix of your own, as in "team/no-todo"'),
  ),
  severity: v.picklist(["error", "warning", "advice"]),
  summary: v.string(),
  explanation: v.optional(v.string()),
  fix: v.optional(v.picklist(["safe", "unsafe"])),
  options: v.optional(v.record(v.string(), v.unknown())),
  check: v.function(),
});

const OFFSET = v.pipe(v.number(), v.integer(), v.minValue(0));
const SPAN = v.object({ file: v.string(), start: OFFSET, end: OFFSET });
const PROBLEM = v.object({
  at: SPAN,
  message: v.string(),
  help: v.optional(v.string()),
  subject: v.optional(v.string()),
  related: v.optional(v.array(v.object({ at: SPAN, message: v.string() })), []),
  edits: v.optional(v.array(v.object({ ...SPAN.entries, text: v.string() })), []),
});

/** Throws an error that names the wrong field if `candidate` is not a valid rule. */
export function teamRule(candidate: unknown): AddedRule {
  const { id, severity, summary, explanation = summary, fix, options = {} } = checked(RULE, candidate, "a rule");
  return {
    ...{ id, severity, summary, explanation },
    fix: { safety: fix ?? "unsafe", summary: "Applies the rule's edits, if it gives any." },
    options: Object.fromEntries(Object.entries(options).map(([name, value]) => [name, optionLike(value)])),
    examples: () => ({ bad: {}, good: {} }),
    check(context) {
      try {
        return problemsOf(candidate as Rule, context);
      } catch (error) {
        throw new UsageError(`the rule ${id} failed: ${redactText(messageOf(error), context.documents)}`);
      }
    },
  };
}

/** The schema of an option, which accepts any value of the same type as its default. */
function optionLike(byDefault: unknown): v.OptionalSchema<v.GenericSchema, unknown> {
  const typeOf = (value: unknown): string => (Array.isArray(value) ? "list" : typeof value);
  const fits = (value: unknown): boolean => byDefault == null || typeOf(value) === typeOf(byDefault);
  const expected = `${typeOf(byDefault) === "object" ? "an" : "a"} ${typeOf(byDefault)}`;
  return v.optional(v.pipe(v.custom(fits, `expected ${expected}`), v.description(expected)), () => byDefault);
}

function problemsOf(rule: Rule, context: Context): Problem[] {
  const found: unknown = rule.check({
    files: agentFilesOf(context),
    paths: () => context.snapshot.files(),
    read: (path) => documentAt(context, path)?.text,
    optionsFor: context.optionsFor,
  });
  if (found instanceof Promise) found.catch(() => undefined);
  if (!(Symbol.iterator in Object(found))) throw new Error("check must yield or return problems, synchronously");
  return Array.from(found as Iterable<unknown>, (each) => {
    const { message, help = rule.summary, subject = message, ...places } = checked(PROBLEM, each, "a problem");
    checkPlaces(places, context);
    return { message, help, subject, ...places };
  });
}

function checkPlaces(
  { at, related = [], edits = [] }: Pick<Problem, "at" | "related" | "edits">,
  { snapshot, open }: Context,
): void {
  const isInside = ({ file, start, end }: Span): boolean =>
    snapshot.entry(file)?.kind === "file" && start <= end && end <= open(file).text.length;
  const outside = [at, ...related.map((place) => place.at), ...edits].find((span) => !isInside(span));
  if (outside) throw new Error(`${outside.file} has no offsets ${outside.start} to ${outside.end}`);
  const overlap = (a: Span, b: Span): boolean => a !== b && a.file === b.file && a.start < b.end && b.start < a.end;
  if (edits.some((a) => edits.some((b) => overlap(a, b)))) throw new Error("the edits of a problem overlap");
}

function checked<Schema extends v.GenericSchema>(schema: Schema, value: unknown, what: string): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const key = v.getDotPath(issue);
  if (!key) throw new Error(`expected ${what}, not ${issue.received}`);
  const reason = issue.input === undefined ? "is missing" : issue.message.replace(/^Invalid \w+: E/, "is wrong: e");
  throw new Error(`the "${key}" of ${what} ${reason}`);
}
