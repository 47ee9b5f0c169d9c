/** One language's words: in lower case, without accents, and separated by white space. `_` joins a phrase. */
export interface Language {
  /** Each makes a ban of the verb that follows. */
  never: string;
  /** Each bans a verb or a thing: "no semicolons", "no uses pnpm". */
  no: string;
  /** Each marks an order. */
  must: string;
  /** What may open an order without changing it. */
  fillers: string;
  /** Left out when instructions are compared. */
  articles: string;
  /** An instruction with one of these depends on the text around it. */
  pronouns: string;
  /** A reason follows, which is no part of the order. */
  reasons: string;
  /** After a comma, a new clause follows. */
  consequences: string;
  /** Each confines an order to a case. */
  conditions: string;
  /** In a heading or label, these make what follows a special case, an example or history. */
  cases: string;
  /** A heading or label with one of these lists what not to do. */
  warnings: string;
  /** A path or command beside one of these is said to be gone. */
  bygone: string;
  /** A path or command beside one of these need not exist: it is an example, is yet to be made, or is elsewhere. */
  unreal: string;
  /** Words of headings that name no particular part of a project. */
  generalTopics: string;
  /** Verbs by the English verb that they mean, in any one form unless the stem changes. */
  verbs: Record<string, string>;
  /** Other words by the English word that they mean. */
  synonyms: Record<string, string>;
}
