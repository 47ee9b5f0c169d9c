// The version that a manifest gives its own package. Releases change it often, and few instructions rely on it.

export const VERSIONED_MANIFESTS = ["package.json", "Cargo.toml", "pyproject.toml", "composer.json"];

/** In JSON, a key before any nested object. In TOML, a key of the package's own table. */
const OWN_VERSION =
  /^(\s*\{[^{]*?"version"\s*:\s*"|[^]*?^\[(?:package|project|workspace\.package|tool\.poetry)\](?:(?!\n\[)[^])*?\nversion *= *")(\d[\w.+-]*)"/my;

export function ownVersionIn(manifest: string): string | undefined {
  OWN_VERSION.lastIndex = 0;
  return OWN_VERSION.exec(manifest)?.[2];
}

export function withoutOwnVersion(manifest: string): string {
  OWN_VERSION.lastIndex = 0;
  return manifest.replace(OWN_VERSION, "$1");
}
