// What Cursor loads, by its documentation. The client itself has not been recorded.
import { documentAt, type Sources } from "../../syntax/document-cache.ts";
import { findBelow } from "../../repo/resolve.ts";
import { childOf } from "../../support/paths.ts";
import { foldersOf, type Discovery } from "../common/discovery.ts";
import { globsOf, matchesEverything } from "../common/globs.ts";
import { headerOf, type Header } from "../common/header.ts";
import type { AgentModel, Delivery } from "../common/model.ts";

const RULES_FOLDER = ".cursor/rules";

export class CursorModel implements AgentModel {
  readonly deliveries: readonly Delivery[];
  readonly documents = [];

  constructor(sources: Sources, discovery: Discovery) {
    const plain = discovery
      .matching(/^(AGENTS\.md|\.cursorrules)$/)
      .filter(({ local, folder }) => local === "AGENTS.md" || !folder)
      .flatMap(({ path, local, folder }): Delivery[] => {
        const document = documentAt(sources, path);
        const kind = local === "AGENTS.md" ? "instructions" : "rule";
        return document ? [{ agent: "cursor", document, path, kind, folder, when: "always", start: 0 }] : [];
      });
    const rules = foldersOf(discovery.matching(/^\.cursor(\/rules(\/|$)|$)/)).flatMap((folder) =>
      rulesIn(sources, folder),
    );
    this.deliveries = [...plain, ...rules];
  }
}

export function appliesAlways({ fields }: Header): boolean {
  return fields.get("alwaysApply")?.items[0]?.text.toLowerCase() === "true";
}

function rulesIn({ snapshot, open }: Sources, folder: string): Delivery[] {
  return findBelow(snapshot, childOf(folder, RULES_FOLDER)).flatMap(({ path, target }): Delivery[] => {
    if (!path.endsWith(".mdc") || target.kind !== "file") return [];
    const document = open(target.path);
    const header = headerOf(document);
    const globs = globsOf(document, header.fields.get("globs"), folder);
    const when = appliesAlways(header) || (globs && matchesEverything(globs)) ? "always" : (globs ?? "on-request");
    return [{ agent: "cursor", document, path, kind: "rule", folder, when, start: header.bodyStart }];
  });
}
