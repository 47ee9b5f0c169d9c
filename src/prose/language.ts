// Words are in lower case, without accents, and separated by white space. `+` joins the words of a phrase.

/** Words that shape a sentence. They are matched exactly as written. */
export interface Markers {
  /** A ban on what follows: "never", "do not". */
  never: string;
  /** A ban, if it opens a clause: "no semicolons", "no uses pnpm". */
  no: string;
  /** A negation that cannot open an order, so it completes the clause before it. */
  contrast: string;
  /** A ban on what comes before: "… is forbidden". */
  forbidden: string;
  /** An order: "always", "must". */
  must: string;
  /** A negation in a description: "does not support". */
  denial: string;
  /** Neither an order nor a ban: "may", "no need to". */
  permission: string;
  /** Leaves room for exceptions: "usually". */
  hedge: string;
  /** "every", "all". */
  universal: string;
  /** What follows is left out of the order: "unless", "except". */
  exception: string;
  /** The whole sentence is a stated exception to another instruction. */
  override: string;
  /** The order holds in a special case: "if", "only when". */
  condition: string;
  /** Names the ordinary occasion for an order: "when". */
  occasion: string;
  /** Opens a phrase that says where or when. */
  place: string;
  /** What follows is the reason, and no part of the order. */
  reason: string;
  /** What follows is a new clause: "so", "but", "then". */
  sequel: string;
  /** What follows is the option that loses: "instead of". */
  instead: string;
  /** Makes a comparison of the sentence: "prefer". */
  prefer: string;
  /** In a comparison, stands before the option that loses: "over", "than". */
  than: string;
  /** What follows is an illustration: "e.g.". */
  example: string;
  and: string;
  or: string;
  /** Points to other text, so the clause cannot be understood alone. */
  pronoun: string;
  /** The pronouns that can stand for the thing that was just named: "it", "them". */
  objectPronoun: string;
  /** The sentence tells what was or what is planned, not what is to be done. */
  past: string;
  /** Make a number an upper or a lower limit, whether they stand before or after it. */
  atMost: string;
  atLeast: string;
  /** Stands before the tool or the place that a job is given to. */
  instrument: string;
  /** After one of these a word is a noun. */
  article: string;
  /** "is", "are": the clause states something. */
  copula: string;
  /** Opens a clause inside the clause, whose negation is not the sentence's. */
  relative: string;
  /** Articles and the like, which are left out when instructions are compared. */
  filler: string;
  /** In a heading, these words announce a list of mistakes. */
  mistakes: string;
  /** In a heading, these words announce examples, history or plans, which are not instructions. */
  inert: string;
  /** An order that has nothing but these and general words cannot be checked. */
  vague: string;
  /** A path or command beside one of these is said to be gone. */
  bygone: string;
  /** A path or command beside one of these need not exist: it is an example, is yet to be made, or is elsewhere. */
  unreal: string;
}

/**
 * Words that a single check looks for. Unlike markers, they count in a sentence of any language and do not help to
 * detect the language.
 */
export interface Cues {
  /** Stands before a tool, in an order whose verb is not listed: "with". */
  with: string;
  /** Stands before a command that is to be run: "with", "via". */
  through: string;
  /** Stands before the means by which a thing is done: "using", "as". */
  means: string;
  /** "only". */
  only: string;
  /** The adjective: "sole". */
  sole: string;
  /** The conditions that leave no other case: "only if". */
  onlyIf: string;
  /** Gives a direction, so that the order of the two sides matters: "before", "into". */
  link: string;
  /** "a", "an". */
  indefinite: string;
  /** A listed article that also joins two nouns. */
  of: string;
  /** After a place word, it widens rather than narrows: "in any file". */
  any: string;
  /** In a ban, it allows some: "do not mark every line". */
  every: string;
  /** Before a verb, it makes a passive without a copula. */
  impersonal: string;
  /** Stands for a missing value: "N/A". */
  blank: string;
  /** Makes a ban temporary: "not yet". */
  now: string;
  /** "new" and "existing". A ban on new things does not conflict with an order about existing ones. */
  new: string;
  existing: string;
  /** Confines a ban to the folder that its file is for. */
  here: string;
  /** As a whole heading, it announces a list of orders: "Do". */
  do: string;
}

export interface Language {
  stem(word: string): string;
  markers: Markers;
  cues: Cues;
  /** Tells a form that can give an order from a participle, a past tense and the like. */
  isOrderForm(word: string): boolean;
  /** A verb that names an activity: "fetching". */
  isGerund(word: string): boolean;
  /** Matches the endings of the past tense. A sentence with one is not an instruction. */
  pastEnding?: RegExp;
  adverbEnding: string;
  numerals: string;
  /**
   * `meaning: words`, one meaning to a line or between semicolons, each word in any one of its forms unless the stem changes.
   * After `=` only that very form counts, for a word that shares its stem with another.
   * Meanings are English words, so that all languages share them and the tables in data/ need no translation.
   */
  verbs: string;
  words: string;
}
