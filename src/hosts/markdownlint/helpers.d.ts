// markdownlint ships no types for this entry.
declare module "markdownlint/helpers" {
  export function clearHtmlCommentText(text: string): string;
}

// Nor does it export the list of its rules, which the build takes from its files.
declare module "*/markdownlint/lib/rules.mjs" {
  const rules: import("markdownlint").Rule[];
  export default rules;
}
