// markdownlint ships no types for this entry.
declare module "markdownlint/helpers" {
  export function clearHtmlCommentText(text: string): string;
}
