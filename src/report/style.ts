import { styleText } from "node:util";
import type { Severity } from "../engine/finding.ts";

type Format = Parameters<typeof styleText>[0];

export type Style = (format: Format, text: string) => string;

export function styleOf(colour: boolean): Style {
  return (format, text) => (colour ? styleText(format, text, { validateStream: false }) : text);
}

export const SEVERITY_COLOURS = { error: "red", warning: "yellow", advice: "cyan" } as const satisfies Record<
  Severity,
  Format
>;
