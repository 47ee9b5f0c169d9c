// Groups of meanings. They are English words, which every language's words map to.

/** Verbs that only say that a thing is there, so that "use X", "add X" and "write X" give one order. */
export const LIGHT_VERBS = "use write add make run keep follow set";

/** An order with one of these verbs is read as a ban on its object. */
export const REMOVING_VERBS = "skip disable";

/** Words that say too little to tell two instructions apart. */
export const GENERAL_WORDS = `
  code file source project repository new rule convention guideline standard practice important critical note full whole
  entire tool general plain existing app application operator keyword statement
`;

/** Headings made of these name no particular part of a project. */
export const GENERAL_HEADINGS = `
  guide instruction principle policy preference requirement constraint common core key basic main other hard golden strict
  tip reminder warning overview summary reference quick style format lint quality name stack tech setup command manage
  dependency workflow process git commit security architecture what how work start contribute
`;

/** Ways to divide a project. Instructions for different values of one do not meet. `|` joins the words of one value. */
export const DIMENSIONS = {
  language: `javascript|typescript|tsx|jsx python golang rust|rs java kotlin|kt swift ruby|rb php cpp|c++ csharp|c#|cs dart
    elixir shell|bash|sh sql css|scss html yaml|yml markdown|md makefile terraform|tf`,
  environment: "production staging development ci|workflows",
  purpose: "test|spec library script docs example prototype benchmark migration",
  part: "backend|server frontend|client|web|ui mobile cli email",
  platform: "windows linux macos ios android",
  testing: "unit integration e2e|browser",
} as const;

/** Words of the dimensions that have a wider meaning too, and so count only as they are written. */
export const AMBIGUOUS_PARTS = "library workflows windows";

/** Grammar words that also count as terms, because they tell instructions apart. */
export const SEQUENCE_WORDS = "before after";

/** Words that add nothing to a number and its unit, and so are left out of its subject. */
export const IMPLIED_BY_NUMBERS = `version length size target build threshold factor value item wrap indent level issue status
  return start listen give allow need time after end lifetime`;

/** A number after one of these says which one is meant, and measures nothing. */
export const NUMBERED_THINGS = "step phase stage section chapter part tier option rule issue example question";

/** In a ban on a command, these do not narrow it. */
export const COMMAND_FILLERS = "force push pass branch manually directly git";

/** Each unit in terms of the smallest of its kind. */
export const UNITS: Readonly<Record<string, [kind: string, factor: number]>> = {
  millisecond: ["time", 1],
  second: ["time", 1000],
  minute: ["time", 60_000],
  hour: ["time", 3_600_000],
  day: ["time", 86_400_000],
  week: ["time", 604_800_000],
  kb: ["size", 1],
  mb: ["size", 1024],
  gb: ["size", 1024 ** 2],
  character: ["width", 1],
  column: ["width", 1],
  line: ["lines", 1],
  space: ["spaces", 1],
  percent: ["percent", 1],
  px: ["pixels", 1],
  mm: ["distance", 1],
  cm: ["distance", 10],
  hz: ["frequency", 1],
  khz: ["frequency", 1000],
};

/** What a number can be the setting of, even without a unit. */
export const SETTINGS =
  "port timeout size length threshold coverage cost retry attempt lifetime depth status version complexity return error";

/** An order with one of these brings its object about, and so goes against "no X". */
export const INTRODUCING_VERBS =
  "store end start call deploy implement generate wrap prefix import export log return throw enable show send mock sign install";

/** An order made only of these and a word such as "properly" asks for nothing in particular. */
export const VAGUE_OBJECTS = `format handle error test document docs comment name variable function structure organize quality style
  edit work job think edge case design software engineering commit message performance security`;

/** These link a job to its tool, and are no part of the job. */
export const FRAME_VERBS = "store live handle manage implement build format base work single only unique output come";

/** In a list of faults, one of these names what should have been done. */
export const OMISSIONS = "miss lack skip";

/** After "unless", these say that a person must ask for it. */
export const REQUESTS = "ask tell told request instruct confirmation explicitly";

/** Labels that describe the document or section in which they stand. */
export const DOCUMENT_FIELDS = "status owner author priority severity impact date scope category audience";
