import type { Block } from "../../syntax/markdown.ts";
import type { Claim } from "../claim.ts";

export interface PathClaim extends Claim {
  /** A link's target, a whole code span, an entry of a folder tree, or any other word. */
  form: "link" | "code" | "tree" | "word";
  block: Block;
  /** In a tree, the folder above. `name` is the whole path, and `span` only the entry's own part. */
  parent?: PathClaim | undefined;
  /** In a tree with one root, which may only be the project's name: the path below that root. */
  withoutRoot?: string | undefined;
}
