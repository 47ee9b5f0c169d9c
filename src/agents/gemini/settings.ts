// The keys of `.gemini/settings.json` that decide which instructions Gemini CLI loads.
import { fieldOf, scalarOf, stringOf, stringsOf, valueOf, type Data, type Parsed } from "../../syntax/data.ts";
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import type { Document } from "../../syntax/document.ts";
import { parseJsonWithComments } from "../../syntax/json.ts";
import { startOf } from "../../syntax/span.ts";
import { childOf } from "../../support/paths.ts";
import type { Fault } from "../common/agent.ts";

export const SETTINGS_FILE = ".gemini/settings.json";
export const DEFAULT_NAME = "GEMINI.md";

export interface GeminiSettings {
  document: Document | undefined;
  data: Data | undefined;
  /** In each folder, all of these are read. They may be paths. */
  names: string[];
  /** What marks the highest folder that the client looks in. */
  markers: string[];
  /** Folders that count as launch folders too. */
  included: string[];
  isFlat: boolean;
  honoursGitignore: boolean;
  /** The names of the ignore files that count besides `.gitignore`. */
  ignoreFiles: string[];
  /** Why the client does not start. */
  refusal: Fault | undefined;
}

/** The settings for a launch in this folder. The client reads no settings file above it. */
export function settingsIn(sources: Sources, launchFolder: string): GeminiSettings {
  const document = documentAt(sources, childOf(launchFolder, SETTINGS_FILE));
  const parsed = document?.parsed(parseJsonWithComments) ?? {};
  const context = valueOf(parsed.data, "context");
  const filtering = valueOf(context, "fileFiltering");
  const strings = (data: Data | undefined): string[] => stringsOf(data).flatMap(({ value }) => value.trim() || []);
  const isOn = (key: string): boolean => scalarOf(valueOf(filtering, key)) !== false;
  const markers = valueOf(context, "memoryBoundaryMarkers");
  return {
    document,
    data: parsed.data,
    names: [...new Set([...strings(valueOf(context, "fileName")), DEFAULT_NAME])],
    markers: markers ? strings(markers) : [".git"],
    included: strings(valueOf(context, "includeDirectories")),
    isFlat: stringOf(valueOf(context, "importFormat")) === "flat",
    honoursGitignore: isOn("respectGitIgnore"),
    ignoreFiles: [
      ...(isOn("respectGeminiIgnore") ? [".geminiignore"] : []),
      ...strings(valueOf(filtering, "customIgnoreFilePaths")),
    ],
    refusal: document && refusalOf(document, parsed),
  };
}

function refusalOf(document: Document, { data, fault }: Parsed): Fault | undefined {
  if (!document.isUtf8) return undefined;
  if (document.start) {
    const reason = "the file starts with a byte order mark";
    return { at: startOf(document.path), reason, help: "Save it as UTF-8 without one." };
  }
  if (fault) {
    const help = "Correct the syntax. Comments are allowed, trailing commas are not.";
    return { at: fault.span, reason: `this is not valid JSON (${fault.message})`, help };
  }
  const field = fieldOf(valueOf(data, "context"), "fileName");
  const count = field?.value.kind === "list" ? field.value.items.length : 1;
  if (!field || scalarOf(field.value) === null || stringsOf(field.value).length === count) return undefined;
  return { at: field.keySpan, reason: "fileName is not a string or a list of strings", help: "Make it one." };
}
