/** A fault in how the program was called or set up. Hosts show its message alone, on one line. */
export class UsageError extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The reason in a system error: "permission denied" for "EACCES: permission denied, open '/abs/path'". */
export function systemReason(error: unknown): string {
  return /^E[A-Z]+: ([^,]+)/.exec(messageOf(error))?.[1] ?? messageOf(error);
}
