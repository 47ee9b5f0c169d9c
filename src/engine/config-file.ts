// Reads and validates one file of configuration.
import * as v from "valibot";
import { redactText } from "../secrets/redact.ts";
import {
  fieldsOf,
  itemsOf,
  stringsOf,
  toPlain,
  valueOf,
  type Data,
  type Mapping,
  type Parsed,
} from "../syntax/data.ts";
import type { Document } from "../syntax/document.ts";
import { parseJsonc } from "../syntax/json.ts";
import { follow } from "../syntax/schema.ts";
import type { Span } from "../syntax/span.ts";
import { UsageError } from "../support/errors.ts";
import { isNotLoaded, type AddedRule } from "./added-rules.ts";
import { configSchema, type ConfigFile } from "./config-schema.ts";

/** A fault in a file of configuration. Its reason may quote the file, so secrets are taken out of it. */
export class ConfigError extends UsageError {
  readonly reason: string;

  constructor(
    readonly document: Document,
    reason: string,
    readonly at?: Span,
  ) {
    const redacted = redactText(reason, [document]);
    super(`${document.path}${at ? `:${document.positionAt(at.start).line}` : ""}: ${redacted}`);
    this.reason = redacted;
  }
}

/** Throws `ConfigError`, with the line of the first fault. The settings of `added` rules are checked too. */
export function parseConfigFile(document: Document, added: readonly AddedRule[] = []): ConfigFile {
  const data = objectIn(document);
  const layers = [data, ...itemsOf(valueOf(data, "overrides"))];
  const named = [
    ...layers.flatMap((layer) => fieldsOf(valueOf(layer, "rules")).map(({ key }) => key)),
    ...stringsOf(valueOf(data, "locked")).map(({ value }) => value),
  ];
  const notLoaded = named.filter((name) => isNotLoaded(name, added));

  const result = v.safeParse(configSchema(added, notLoaded), toPlain(data), { abortEarly: true });
  if (result.success) return result.output;
  const [outer] = result.issues;
  // Of a rule's two forms, the one that the user wrote explains the fault.
  const isRuleSetting = outer.path?.at(-2)?.key === "rules";
  const issue = (isRuleSetting && outer.issues?.at(Array.isArray(outer.input) ? 1 : 0)) || outer;
  const keys = [...new Set([outer, issue])].flatMap(({ path = [] }) => path.map(({ key }) => key));
  const message = issue.message.replace(/^Invalid \w+: E/, "e");
  throw new ConfigError(
    document,
    message.startsWith("unknown") ? message : `${keys.join(".")}: ${message}`,
    placeOf(data, keys),
  );
}

/** The object that a file of configuration holds. Throws `ConfigError`. */
export function objectIn(document: Document, parse: (document: Document) => Parsed = parseJsonc): Mapping {
  const fail = (reason: string, at?: Span): never => {
    throw new ConfigError(document, reason, at);
  };
  if (!("bytes" in document.contents))
    return fail("reason" in document.contents ? document.contents.reason : "it is too large");
  if (!document.isUtf8) return fail("not UTF-8");
  const { data, fault } = document.parsed(parse);
  const language = parse === parseJsonc ? "JSON" : "YAML";
  if (!data)
    return fail(
      fault ? `not valid ${language}: ${fault.message}` : [...document.exceededLimits].join("; "),
      fault?.span,
    );
  return data.kind === "map" ? data : fail("expected an object", data.span);
}

function placeOf(data: Data, keys: unknown[]): Span {
  const { value, keySpan } = follow(data, keys);
  return keySpan ?? value.span;
}
