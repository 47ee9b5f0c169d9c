// Words here are English, or names that no language translates.

/** A job for which a project picks one value. */
export interface Choice {
  name: string;
  values: string;
  /** Words that say no more than which job is meant. */
  topic: string;
}

export const CHOICES: readonly Choice[] = [
  { name: "the indentation", values: "space tab", topic: "indent level per" },
  { name: "the quotes", values: "single double", topic: "quote string" },
  { name: "the package manager", values: "npm pnpm yarn", topic: "package manager dependency install" },
];

/** A number after one of these is its version. */
export const VERSIONED =
  "node python java go ruby php rust deno typescript react vue angular django rails postgres postgresql";

/** In a heading, these confine what follows to a part of the project. */
export const PROJECT_PARTS = `
  javascript js typescript ts python py go golang rust java kotlin swift ruby php c cpp csharp dart shell bash sql css
  html yaml json markdown makefile terraform docker react vue frontend backend server servidor client cliente api web
  mobile ios android windows linux macos production produccion prod staging local ci test tests prueba script docs
`;
