// The values in plugin.json and marketplace.json that the client rejects. Recorded in test/conformance/probes.
import {
  ANYTHING,
  arrayOf,
  depending,
  FLAG,
  isObject,
  objectOf,
  oneOf,
  recordOf,
  TEXT,
  textThat,
  type Schema,
} from "../../../syntax/schema.ts";
import { lazy } from "../../../support/collections.ts";

/** The keys whose values are paths inside the plugin. */
export const PATH_KEYS = ["agents", "commands", "skills", "outputStyles", "hooks", "mcpServers", "lspServers"];

const NAME = textThat((name) => /^[^\s/\\]+$/.test(name), "a name without spaces or slashes");

/** One path or a list of them. `inline` is what an object in their place must be. */
function paths(pattern: RegExp, wanted: string, inline?: Schema): Schema {
  const path = textThat((text) => pattern.test(text), `a path that starts with ./${wanted}`);
  const one = depending((value) => (inline && isObject(value) ? inline : path));
  return depending((value) => (Array.isArray(value) ? arrayOf(one) : one));
}

const components = lazy((): Record<string, Schema> => {
  const folders = paths(/^\.(\/|$)/, "");
  const option = objectOf({ type: oneOf("string number boolean directory file"), title: TEXT, description: TEXT });
  return {
    version: TEXT,
    defaultEnabled: FLAG,
    dependencies: arrayOf(),
    userConfig: recordOf(option),
    agents: paths(/^\.\/.*\.md$/, " and ends with .md"),
    commands: depending((value) => (isObject(value) ? recordOf(objectOf()) : folders)),
    "skills outputStyles": folders,
    "hooks lspServers": paths(/^\.\/.*\.json$/, " and ends with .json", ANYTHING),
    mcpServers: paths(/^\.\/.*\.json$|\.(mcpb|dxt)$/, " and ends with .json", ANYTHING),
  };
});

/** In plugin.json itself, a wrong `author`, `keywords` and the like are passed over. */
export const pluginSchema = lazy(() => objectOf({ name: NAME }, components()));

export const marketplaceSchema = lazy(() =>
  objectOf(
    { name: NAME, owner: objectOf({ name: TEXT }), plugins: arrayOf() },
    { "version description": TEXT, metadata: objectOf({}, { "version description pluginRoot": TEXT }) },
  ),
);

const SOURCE_FIELDS = new Map(Object.entries({ github: "repo", url: "url", "git-subdir": "url", npm: "package" }));

export function entrySchema(hasPluginRoot: boolean): Schema {
  const path = textThat(
    (text) => /^\.(\/|$)/.test(text) || (hasPluginRoot && !text.includes("/")),
    "a path that starts with ./, or an object with a `source`",
  );
  const source = depending((value) => {
    if (!isObject(value)) return path;
    const field = SOURCE_FIELDS.get(String(value.source));
    const kind = textThat((name) => name !== "git", '"url" if the source is a git repository');
    return objectOf({ source: kind, ...(field && { [field]: TEXT }) });
  });
  return objectOf(
    { name: NAME, source },
    {
      ...components(),
      "description category license repository": TEXT,
      "keywords tags": arrayOf(TEXT),
      author: objectOf({ name: TEXT }),
      homepage: textThat((url) => URL.canParse(url), "a URL"),
      strict: FLAG,
    },
  );
}
