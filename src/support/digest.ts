/**
 * A 64-bit fingerprint of a text, for telling texts apart. It is no defence against a forger. Node's own hashes would
 * do, but loading them takes a tenth of the time that a commit of code may cost.
 */
export function digest(text: string): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ low, 0x85ebca6b);
  }
  return `${(low >>> 0).toString(36)}.${(high >>> 0).toString(36)}`;
}
