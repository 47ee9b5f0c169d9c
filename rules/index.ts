import { OTHER_AGENT_RULES } from "./agents/index.ts";
import type { Rule } from "./define-rule.ts";
import accidentalCommand from "./definitions/accidental-command.ts";
import descriptionBudget from "./definitions/description-budget.ts";
import fieldValue from "./definitions/field-value.ts";
import invalidTool from "./definitions/invalid-tool.ts";
import portableFrontmatter from "./definitions/portable-frontmatter.ts";
import skillLength from "./definitions/skill-length.ts";
import skillSchema from "./definitions/skill-schema.ts";
import staleAgent from "./definitions/stale-agent.ts";
import subagentSchema from "./definitions/subagent-schema.ts";
import unknownTool from "./definitions/unknown-tool.ts";
import wrongKey from "./definitions/wrong-key.ts";
import halfMadeEdit from "./drift/half-made-edit.ts";
import indexDrift from "./drift/index-drift.ts";
import referenceRemoved from "./drift/reference-removed.ts";
import staleCommand from "./drift/stale-command.ts";
import staleLink from "./drift/stale-link.ts";
import staleCount from "./drift/stale-count.ts";
import staleDependency from "./drift/stale-dependency.ts";
import stalePath from "./drift/stale-path.ts";
import staleSymbol from "./drift/stale-symbol.ts";
import staleVersion from "./drift/stale-version.ts";
import importCycle from "./imports/import-cycle.ts";
import importDefeatsScope from "./imports/import-defeats-scope.ts";
import importDepth from "./imports/import-depth.ts";
import importExternal from "./imports/import-external.ts";
import importIgnored from "./imports/import-ignored.ts";
import importMissing from "./imports/import-missing.ts";
import agentsMdAlone from "./loading/agents-md-alone.ts";
import agentsMdShadowed from "./loading/agents-md-shadowed.ts";
import brokenSymlink from "./loading/broken-symlink.ts";
import encoding from "./loading/encoding.ts";
import fileTooLarge from "./loading/file-too-large.ts";
import localFileTracked from "./safety/local-file-tracked.ts";
import maxLines from "./loading/max-lines.ts";
import memoryIndex from "./loading/memory-index.ts";
import nestedAgentsMd from "./loading/nested-agents-md.ts";
import startupBudget from "./loading/startup-budget.ts";
import swallowedText from "./loading/swallowed-text.ts";
import unreadFile from "./loading/unread-file.ts";
import unreadable from "./loading/unreadable.ts";
import unusedBaseline from "./loading/unused-baseline.ts";
import unusedSuppression from "./loading/unused-suppression.ts";
import reviewContradiction from "./review/review-contradiction.ts";
import reviewStale from "./review/review-stale.ts";
import ineffectivePaths from "./scope/ineffective-paths.ts";
import missingPaths from "./scope/missing-paths.ts";
import unmatchedPaths from "./scope/unmatched-paths.ts";
import conflictMarker from "./safety/conflict-marker.ts";
import hiddenText from "./safety/hidden-text.ts";
import hookFragile from "./settings/hook-fragile.ts";
import hookNeverBlocks from "./settings/hook-never-blocks.ts";
import hookNeverRuns from "./settings/hook-never-runs.ts";
import hookScript from "./settings/hook-script.ts";
import ineffectivePermission from "./settings/ineffective-permission.ts";
import mcpConfig from "./settings/mcp-config.ts";
import pluginManifest from "./settings/plugin-manifest.ts";
import checkWeakened from "./safety/check-weakened.ts";
import policy from "./safety/policy.ts";
import riskyConfig from "./safety/risky-config.ts";
import secret from "./safety/secret.ts";
import settingsDropped from "./settings/settings-dropped.ts";
import sharedFileIgnored from "./settings/shared-file-ignored.ts";
import contradiction from "./text/contradiction.ts";
import duplicateInstruction from "./text/duplicate-instruction.ts";
import possibleContradiction from "./text/possible-contradiction.ts";
import procedureInMemory from "./text/procedure-in-memory.ts";
import prohibitionNeedsHook from "./text/prohibition-needs-hook.ts";
import redundantCatalog from "./text/redundant-catalog.ts";
import restatedConfig from "./text/restated-config.ts";
import scopableSection from "./text/scopable-section.ts";
import vagueInstruction from "./text/vague-instruction.ts";

export const RULE_GROUPS: Readonly<Record<string, readonly Rule[]>> = {
  "Size and loading": [
    agentsMdAlone,
    agentsMdShadowed,
    brokenSymlink,
    encoding,
    fileTooLarge,
    maxLines,
    memoryIndex,
    nestedAgentsMd,
    startupBudget,
    swallowedText,
    unreadFile,
    unreadable,
    unusedBaseline,
    unusedSuppression,
  ],
  Imports: [importCycle, importDefeatsScope, importDepth, importExternal, importIgnored, importMissing],
  Scope: [ineffectivePaths, missingPaths, unmatchedPaths],
  "Subagents, skills and commands": [
    accidentalCommand,
    descriptionBudget,
    fieldValue,
    invalidTool,
    portableFrontmatter,
    skillLength,
    skillSchema,
    staleAgent,
    subagentSchema,
    unknownTool,
    wrongKey,
  ],
  "Settings, hooks and plugins": [
    hookFragile,
    hookNeverBlocks,
    hookNeverRuns,
    hookScript,
    ineffectivePermission,
    mcpConfig,
    pluginManifest,
    settingsDropped,
    sharedFileIgnored,
  ],
  Safety: [checkWeakened, conflictMarker, hiddenText, localFileTracked, policy, riskyConfig, secret],
  "What the text says": [
    contradiction,
    possibleContradiction,
    halfMadeEdit,
    duplicateInstruction,
    redundantCatalog,
    procedureInMemory,
    scopableSection,
    prohibitionNeedsHook,
    restatedConfig,
    vagueInstruction,
  ],
  "Drift from the code": [
    indexDrift,
    referenceRemoved,
    staleCommand,
    staleCount,
    staleDependency,
    staleLink,
    stalePath,
    staleSymbol,
    staleVersion,
  ],
  "Review by a model": [reviewContradiction, reviewStale],
  "Other agents": OTHER_AGENT_RULES,
};

export const RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();

/** These hold a file against this one project, so they pass over the user's files, which serve every project. */
export const PROJECT_RULES: ReadonlySet<Rule> = new Set([
  agentsMdAlone,
  importExternal,
  indexDrift,
  missingPaths,
  referenceRemoved,
  restatedConfig,
  scopableSection,
  staleAgent,
  staleCommand,
  staleCount,
  staleDependency,
  stalePath,
  staleLink,
  staleSymbol,
  staleVersion,
  unmatchedPaths,
]);

export const RULE_IDS: readonly string[] = RULES.map(({ id }) => id);
