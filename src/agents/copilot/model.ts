// What GitHub Copilot loads from its own files, by its documentation. The client itself has not been recorded.
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import { findBelow } from "../../repo/resolve.ts";
import { childOf } from "../../support/paths.ts";
import { foldersOf, type Discovery } from "../common/discovery.ts";
import { globsOf, matchesEverything } from "../common/globs.ts";
import { headerOf } from "../common/header.ts";
import type { AgentModel, Delivery } from "../common/model.ts";

export const MAIN_FILE = ".github/copilot-instructions.md";
export const RULES_FOLDER = ".github/instructions";
export const RULE_SUFFIX = ".instructions.md";
export const OWN_FILES = /^\.github\/(copilot-instructions\.md$|instructions(\/|$))/;

export class CopilotModel implements AgentModel {
  readonly deliveries: readonly Delivery[];
  readonly documents = [];

  constructor(sources: Sources, discovery: Discovery, ownsAgentsMd: boolean) {
    const shared = ownsAgentsMd ? discovery.matching(/^AGENTS\.md$/) : [];
    this.deliveries = [
      ...shared.flatMap(({ folder, path }) => mainFileIn(sources, folder, path)),
      ...foldersOf(discovery.matching(OWN_FILES)).flatMap((folder) => [
        ...mainFileIn(sources, folder, childOf(folder, MAIN_FILE)),
        ...rulesIn(sources, folder),
      ]),
    ];
  }
}

function mainFileIn(sources: Sources, folder: string, path: string): Delivery[] {
  const document = documentAt(sources, path);
  return document ? [{ agent: "copilot", document, path, kind: "instructions", folder, when: "always", start: 0 }] : [];
}

function rulesIn({ snapshot, open }: Sources, folder: string): Delivery[] {
  return findBelow(snapshot, childOf(folder, RULES_FOLDER)).flatMap(({ path, target }): Delivery[] => {
    if (!path.endsWith(RULE_SUFFIX) || target.kind !== "file") return [];
    const document = open(target.path);
    const { fields, bodyStart } = headerOf(document);
    const globs = globsOf(document, fields.get("applyTo"), folder);
    const when = globs && matchesEverything(globs) ? "always" : (globs ?? "on-request");
    return [{ agent: "copilot", document, path, kind: "rule", folder, when, start: bodyStart }];
  });
}
