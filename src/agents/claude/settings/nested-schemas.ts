// The larger objects in settings.json, with the values in them that discard the file. See ./schema.ts.
import {
  ANYTHING,
  arrayOf,
  depending,
  FLAG,
  isObject,
  kindsBy,
  NUMBER,
  objectOf,
  oneOf,
  recordOf,
  TEXT,
  textThat,
  type Schema,
} from "../../../syntax/schema.ts";

export function textOrList(): Schema {
  return depending((value) => (Array.isArray(value) ? arrayOf(TEXT) : TEXT));
}

function whenObject(schema: Schema): Schema {
  return depending((value) => (isObject(value) ? schema : ANYTHING));
}

function pluginSources(): Record<string, Schema> {
  const revision = { "ref sha": TEXT };
  return {
    npm: objectOf({ package: TEXT }, { "version registry": TEXT }),
    url: objectOf({ url: TEXT }, revision),
    github: objectOf({ repo: TEXT }, revision),
    "git-subdir": objectOf({ url: TEXT, path: TEXT }, revision),
    archive: objectOf({ url: textThat((url) => /^https:/i.test(url), "an https URL") }, { sha256: TEXT }),
    command: objectOf({ command: TEXT }, { timeout: NUMBER, mode: oneOf("copy link") }),
  };
}

function marketplaceSources(): Record<string, Schema> {
  const headers = { headers: recordOf(TEXT), headersHelper: TEXT };
  const checkout = { "ref path": TEXT, sparsePaths: arrayOf(TEXT), skipLfs: FLAG };
  const plugin = objectOf(
    { name: TEXT, source: kindsBy("source", pluginSources()) },
    { "description version": TEXT, strict: FLAG, ...headers },
  );
  return {
    url: objectOf({ url: TEXT }, headers),
    github: objectOf({ repo: TEXT }, checkout),
    git: objectOf({ url: TEXT }, checkout),
    npm: objectOf({ package: TEXT }, { "version registry": TEXT }),
    file: objectOf({ path: TEXT }),
    directory: objectOf({ path: TEXT }),
    "skills-dir": objectOf(),
    hostPattern: objectOf({ hostPattern: TEXT }),
    pathPattern: objectOf({ pathPattern: TEXT }),
    settings: objectOf(
      { name: TEXT, plugins: arrayOf(plugin) },
      { owner: objectOf({ name: TEXT }, { "email url": TEXT }) },
    ),
  };
}

/** A list that allows or blocks marketplaces. Every fault in it counts. */
export function marketplaceList(): Schema {
  return arrayOf(kindsBy("source", marketplaceSources()));
}

/** The marketplaces to add. A faulty one is only left out, unless its kind of source is unknown. */
export function addedMarketplaces(): Schema {
  const withSource = (sources: object, more: Record<string, Schema> = {}): Schema =>
    whenObject(
      objectOf({}, { source: whenObject(objectOf({}, { source: oneOf(Object.keys(sources).join(" ")), ...more })) }),
    );
  const plugins = depending((value) =>
    Array.isArray(value) ? arrayOf(withSource({ ...pluginSources(), unsupported: ANYTHING })) : ANYTHING,
  );
  return whenObject(recordOf(withSource(marketplaceSources(), { plugins })));
}

export function pluginConfigs(): Schema {
  const options = recordOf(depending((value) => (Array.isArray(value) ? arrayOf(TEXT) : ANYTHING)));
  return recordOf(objectOf({}, { options, mcpServers: recordOf(options) }));
}

export function sandbox(): Schema {
  const texts = arrayOf(TEXT);
  const mode = oneOf("deny mask");
  return objectOf(
    {},
    {
      [`enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands enableWeakerNestedSandbox
      allowNestedUserNamespaces allowNewRepositories enableWeakerNetworkIsolation allowAppleEvents
      allowManagedExcludedCommandsOnly`]: FLAG,
      excludedCommands: texts,
      ignoreViolations: recordOf(texts),
      ripgrep: objectOf({ command: TEXT }, { args: texts }),
      network: objectOf(
        {},
        {
          "allowedDomains deniedDomains trustGitOverSsh allowUnixSockets allowMachLookup": texts,
          "strictAllowlist allowManagedDomainsOnly allowAllUnixSockets allowLocalBinding": FLAG,
          "httpProxyPort socksProxyPort": NUMBER,
          allowLocalPorts: arrayOf(NUMBER),
          tlsTerminate: objectOf(
            {},
            { "caCertPath caKeyPath": TEXT, "excludeDomains extraCaCertPaths": texts, onlyWhereNeeded: FLAG },
          ),
        },
      ),
      filesystem: objectOf(
        {},
        {
          "allowWrite denyWrite denyRead allowRead": texts,
          "allowManagedReadPathsOnly disabled": FLAG,
          deny: arrayOf(depending((value) => (isObject(value) ? objectOf({ path: textOrList() }) : TEXT))),
        },
      ),
      credentials: objectOf(
        {},
        {
          preset: oneOf("standard none"),
          allowPlaintextInject: FLAG,
          sigv4: objectOf({}, { "streaming presigned sigv4a": oneOf("deny passthrough") }),
          files: arrayOf(objectOf({ path: TEXT, mode })),
          envVars: arrayOf(objectOf({ name: TEXT, mode })),
          awsPairs: arrayOf(depending(awsPair)),
        },
      ),
    },
  );
}

function awsPair(pair: unknown): Schema {
  const other = textThat(
    (name) => !isObject(pair) || name !== pair.accessKeyIdVar,
    "another variable than `accessKeyIdVar`",
  );
  return objectOf({ accessKeyIdVar: TEXT, secretAccessKeyVar: other }, { sessionTokenVar: TEXT });
}
