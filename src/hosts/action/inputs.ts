// The Action's inputs, which action.yml hands over in the environment.
import { UsageError } from "../../support/errors.ts";
import { unknownName } from "../../support/nearest.ts";

export interface Inputs {
  mode: "auto" | "changed" | "all";
  failOn: "error" | "warning" | "never";
  folder: string;
  config: string | undefined;
  plugins: string[];
  sarifFile: string | undefined;
}

export function readInputs(): Inputs {
  return {
    mode: choice("mode", ["auto", "changed", "all"]),
    failOn: choice("fail-on", ["error", "warning", "never"]),
    folder: input("working-directory") ?? ".",
    config: input("config"),
    plugins: input("plugins")?.split(/\s*\n\s*/) ?? [],
    sarifFile: input("sarif-file"),
  };
}

function input(name: string): string | undefined {
  return process.env[`INPUT_${name.toUpperCase().replaceAll("-", "_")}`]?.trim() || undefined;
}

/** The first choice is the default. */
function choice<Choice extends string>(name: string, choices: readonly [Choice, ...Choice[]]): Choice {
  const typed = input(name) ?? choices[0];
  const chosen = choices.find((candidate) => candidate === typed);
  if (!chosen) throw new UsageError(unknownName(name, typed, choices));
  return chosen;
}
