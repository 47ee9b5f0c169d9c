// Validates markdownlint's settings against its schema, because markdownlint itself ignores mistakes in them.
import schema from "../../../../node_modules/markdownlint/schema/markdownlint-config-schema-strict.json" with { type: "json" };
import { fieldsOf, toPlain, type Field } from "../../../syntax/data.ts";
import type { Document } from "../../../syntax/document.ts";
import { ConfigError } from "../../../engine/config-file.ts";
import { isTypoOf, unknownName } from "../../../support/nearest.ts";

interface Shape {
  type?: string | string[];
  enum?: unknown[];
  oneOf?: Shape[];
  properties?: Record<string, Shape>;
}

const SHAPES = new Map<string, Shape>(Object.entries(schema.properties));
const NAMES = [...SHAPES.keys()];

/** Throws `ConfigError` for a misspelt rule, an unknown option or a value of the wrong type. */
export function checkField(document: Document, { key, keySpan, value }: Field): void {
  const forms = SHAPES.get(NAMES.find((name) => name.toUpperCase() === key.toUpperCase()) ?? "")?.oneOf;
  if (!forms) {
    // Any other name may be a team's own rule, which only --plugin loads.
    if (!/^MD\d+$/i.test(key) && !NAMES.some((name) => name.length > 7 && isTypoOf(key, name))) return;
    throw new ConfigError(document, unknownName("markdownlint rule", key, NAMES), keySpan);
  }
  if (value.kind !== "map" && !forms.some((form) => fits(toPlain(value), form)))
    throw new ConfigError(document, `${key}: expected true, false, "error", "warning" or options`, value.span);

  // A tag has no options of its own: it hands them to its rules.
  const options = forms.find(({ properties }) => properties)?.properties;
  if (!options) return;
  for (const option of fieldsOf(value)) {
    const shape = Object.hasOwn(options, option.key) ? options[option.key] : undefined;
    if (!shape)
      throw new ConfigError(
        document,
        `${key}: ${unknownName("option", option.key, Object.keys(options))}`,
        option.keySpan,
      );
    if (fits(toPlain(option.value), shape)) continue;
    const expected = (shape.enum ?? [shape.type].flat()).join(" or ");
    throw new ConfigError(document, `${key}.${option.key}: expected ${expected}`, option.value.span);
  }
}

function fits(value: unknown, shape: Shape): boolean {
  const type = Array.isArray(value) ? "array" : Number.isInteger(value) ? "integer" : typeof value;
  return shape.enum?.includes(value) ?? [shape.type].flat().includes(type);
}
