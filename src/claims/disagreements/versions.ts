// Finds two versions of one product. Where a manifest rules out an instruction's or a subagent's, `stale-version` reports it.
import { ownerOf } from "../../agents/paths.ts";
import type { AgentText } from "../../context/graph.ts";
import type { Project } from "../../context/project.ts";
import { groupBy } from "../../support/collections.ts";
import { childOf } from "../../support/paths.ts";
import type { Document } from "../../syntax/document.ts";
import { isAboutProject, isAsserted, mentionsIn, spanOfGroup } from "../lines.ts";
import { isReference } from "../texts.ts";
import { actualVersion, versionsIn, type VersionClaim } from "../version.ts";
import { MOST_SIDES, type Disagreement, type Side } from "./disagreement.ts";

interface Version extends Pick<VersionClaim, "span" | "name" | "version" | "isMinimum"> {
  /** The product's name in lower case. */
  product: string;
  /** Says what the repository has instead. Undefined if it has this version, or does not tell. */
  disproof(project: Project): string | undefined;
}

/** The servers that run beside a project, and so are in no manifest. */
const SERVER =
  /\b(Postgres|MySQL|MariaDB|Mongo|Redis|Elasticsearch|RabbitMQ)(?:QL|DB)?\**:? v?(\d{1,2}(?:\.\d+)?)(\+?)(?=\**(?:$|[,;)]|\.(?!\w)| +(?:[|(+—-]|with|con|via|on|en)(?!\w)))/dgim;
const COMPOSE_FILES = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];

export function* versionDisagreements(project: Project): Iterable<Disagreement> {
  const { graph, open } = project;
  const versions = graph.texts().flatMap((text) => versionsOf(text).map((each) => ({ ...each, text })));
  // A nested file sets the version for its own folder.
  for (const all of groupBy(versions, ({ product, span }) => `${product} ${ownerOf(span.file)}`).values()) {
    if (all.every(({ version }) => version === all[0]?.version)) continue;
    const stated = all
      .slice(0, MOST_SIDES)
      .filter(({ span }) => isAsserted(open(span.file), span))
      .map((each) => ({ ...each, proof: each.disproof(project) }))
      .filter(({ proof, text, product }) => !proof || !isAboutProject(text) || isServer(product));
    // A file that gives both versions knows of both.
    const knows = ({ span }: Version, { version }: Version): boolean =>
      all.some((each) => each.span.file === span.file && each.version === version);
    const pairs = stated
      .filter(({ proof }) => !proof)
      .flatMap((right) =>
        stated
          .filter((wrong) => graph.fileAt(right.span.file) || (wrong.proof && graph.fileAt(wrong.span.file)))
          .filter((wrong) => differ(right, wrong) && !knows(right, wrong) && !knows(wrong, right))
          // A skill may be written for any project, so only the repository can show that it is wrong.
          .filter(({ text, proof }) => proof ?? isAboutProject(text))
          .map((wrong) => ({ right, wrong })),
      );
    const [first] = pairs.sort((a, b) => Number(!a.wrong.proof) - Number(!b.wrong.proof));
    if (!first) continue;
    const { right, wrong } = first;
    const rest = pairs.slice(1).flatMap((pair) => (pair.right === right ? pair.wrong : []));
    yield {
      sides: [wrong, right, ...rest].map(sideOf),
      subject: right.product,
      proof: wrong.proof,
      // A skill that was copied from elsewhere is seldom mended. Without proof, each version may be another package's.
      evidence: isAboutProject(wrong.text) && wrong.proof ? "strong" : "faint",
    };
  }
}

function versionsOf(text: AgentText): Version[] {
  const { document, role } = text;
  if (role === "plugin" || isReference(document)) return [];
  const declared = versionsIn(document).flatMap((claim): Version | [] => {
    const disproof = (project: Project): string | undefined => {
      const actual = actualVersion(claim, project);
      return actual && `${actual.file} has ${actual.written}`;
    };
    return claim.isPlain ? { ...claim, product: claim.product.title.toLowerCase(), disproof } : [];
  });
  // A skill's lower bound says what the skill needs.
  return [...declared, ...document.parsed(readServers)].filter(({ isMinimum }) => !isMinimum || isAboutProject(text));
}

function isServer(product: string): boolean {
  return `${product} 1`.search(SERVER) === 0;
}

function readServers(document: Document): Version[] {
  return mentionsIn(document, SERVER).map(({ match }) => {
    const [written, title = "", version = "", plus] = match;
    const [product, span] = [title.toLowerCase(), spanOfGroup(document, match, 2)];
    const claim = { product, span, version, name: `${/^\w+/.exec(written)?.[0]} ${version}`, isMinimum: plus === "+" };
    const disproof = ({ snapshot, open }: Project): string | undefined => {
      const files = COMPOSE_FILES.map((name) => childOf(ownerOf(span.file), name));
      const file = files.find((path) => snapshot.entry(path)?.kind === "file");
      const image = file && new RegExp(String.raw`image:\W+(${product}:(\d+(?:\.\d+)?))`).exec(open(file).text);
      const isOther = image && differ(claim, { version: image[2] ?? "", isMinimum: false });
      return isOther ? `${file} has ${image[1]}` : undefined;
    };
    return { ...claim, disproof };
  });
}

/** Compares the first two numbers. "3" and "3.12" agree, and so do "18 or later" and "20". */
function differ(a: Pick<Version, "version" | "isMinimum">, b: typeof a): boolean {
  const theirs = b.version.split(".");
  const gaps = a.version.split(".", 2).map((part, index) => Number(part) - Number(theirs[index] ?? part));
  const order = gaps.find(Boolean) ?? 0;
  return order !== 0 && (a.isMinimum === b.isMinimum || !(order < 0 ? a : b).isMinimum);
}

function sideOf({ span, name, isMinimum }: Version): Side {
  return { span, says: isMinimum ? `${name} or later` : name };
}
