// How markdownlint's rules apply to files that a model reads.

/** What differs from markdownlint's defaults. docs/other-linters.md gives the reasons. */
export const PRESET: Readonly<Record<string, false | Record<string, unknown>>> = {
  MD010: { code_blocks: false },
  MD013: false,
  MD014: false,
  MD022: false,
  MD024: { siblings_only: true },
  MD025: false,
  MD026: false,
  MD029: false,
  MD031: false,
  MD032: false,
  MD033: false,
  MD034: false,
  MD036: false,
  MD040: false,
  MD041: false,
  MD058: false,
  MD060: false,
};

/** The rules whose fixes can change what the text says: `__init__`, a glob's stars, a step's number, a link's target. */
export const UNSAFE_FIXES: ReadonlySet<string> = new Set(
  "MD011 MD014 MD029 MD037 MD038 MD044 MD049 MD050 MD051 MD053 MD054".split(" "),
);
