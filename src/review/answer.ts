// Reads a model's answer, which is untrusted text.
import * as v from "valibot";
import { UsageError } from "../support/errors.ts";
import { formatNumber } from "../support/wording.ts";

const MOST_FINDINGS = 1_000;
const MOST_PLACES = 20;
const KINDS = ["contradiction", "stale"] as const;

const text = v.pipe(v.string(), v.trim(), v.nonEmpty());
const claimed = v.object({
  kind: v.picklist(KINDS),
  message: text,
  places: v.pipe(v.array(v.object({ file: text, quote: text })), v.nonEmpty(), v.maxLength(MOST_PLACES)),
});
const answer = v.pipe(v.string(), v.parseJson(), v.object({ findings: v.array(v.unknown()) }));

/** A finding as the model gave it, before its quotes are looked up. */
export type ClaimedFinding = v.InferOutput<typeof claimed>;

export interface Answer {
  findings: ClaimedFinding[];
  /** How many more it had that were not in the form that was asked for. */
  malformed: number;
}

/** The JSON Schema of an answer, in the strict form that the clients accept. */
export function answerSchema(): string {
  const object = (properties: object): object => ({
    type: "object",
    properties,
    required: Object.keys(properties),
    additionalProperties: false,
  });
  const list = (properties: object): object => ({ type: "array", items: object(properties) });
  const string = { type: "string" };
  const places = list({ file: string, quote: string });
  return JSON.stringify(object({ findings: list({ kind: { ...string, enum: KINDS }, message: string, places }) }));
}

/** Prose or a code fence around the JSON is passed over. Throws `UsageError`, which names `source`, if there is no answer. */
export function parseAnswer(given: string, source: string): Answer {
  const start = Math.max(given.search(/\{\s*"findings"/), 0);
  const ends = [given.lastIndexOf("}") + 1, given.indexOf("\n```", start)];
  const candidates = [given, ...ends.map((end) => given.slice(start, end))];
  const parsed = candidates.map((candidate) => v.safeParse(answer, candidate)).find(({ success }) => success);
  if (!parsed?.success) throw new UsageError(`${source} is not JSON of the form {"findings": [...]}`);
  const all = parsed.output.findings;
  if (all.length > MOST_FINDINGS)
    throw new UsageError(`${source} has more than ${formatNumber(MOST_FINDINGS)} findings`);
  const findings = all.flatMap((finding) => {
    const { success, output } = v.safeParse(claimed, finding);
    return success ? output : [];
  });
  if (all.length && !findings.length)
    throw new UsageError(
      `${source} has no finding with a "kind" (${KINDS.join(" or ")}), a "message" and "places" with quotes`,
    );
  return { findings, malformed: all.length - findings.length };
}
