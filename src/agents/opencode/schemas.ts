// The values with which OpenCode does not start. test/conformance/probes/opencode.jsonl holds the real client's answers.
// https://github.com/anomalyco/opencode/tree/f47b4f32e6bd8f209e8317c67733768f1ce81d39/packages/core/src/v1/config
import {
  ANYTHING,
  arrayOf,
  choiceOf,
  depending,
  FLAG,
  isObject,
  kindsBy,
  NUMBER,
  numberThat,
  objectOf,
  oneOf,
  recordOf,
  TEXT,
  textThat,
  type Schema,
} from "../../syntax/schema.ts";
import { words } from "../../support/wording.ts";

const THEME_COLOURS = "primary secondary accent success warning error info";

/** A text with `{env:NAME}` or `{file:PATH}` may become any text. */
const substitutable = (schema: Schema): Schema =>
  depending((value) => (typeof value === "string" && /\{(env|file):/.test(value) ? ANYTHING : schema));
const choice = (names: string): Schema => substitutable(oneOf(names));
const wholeNumber = (): Schema => numberThat((value) => Number.isInteger(value) && value > 0, "a whole number above 0");
/** Version 2 of the client names a model with an object, and this version converts it. */
const model = (): Schema => depending((value) => (isObject(value) && "providerID" in value ? ANYTHING : TEXT));

function permissionSchema(): Schema {
  const action = choice("allow ask deny");
  const rule = depending((value) => (isObject(value) ? recordOf(action) : action));
  return depending((value) =>
    isObject(value)
      ? objectOf(
          Object.fromEntries(
            Object.keys(value).map((key) => [
              key,
              /^(webfetch|websearch|todowrite|question|doom_loop)$/.test(key) ? action : rule,
            ]),
          ),
        )
      : action,
  );
}

export function agentSchema(): Schema {
  const isColour = (text: string): boolean => /^#[\da-f]{6}$/i.test(text) || words(THEME_COLOURS).includes(text);
  return objectOf(
    {},
    {
      "description variant": TEXT,
      model: model(),
      "temperature top_p": NUMBER,
      "steps maxSteps": wholeNumber(),
      "disable hidden": FLAG,
      mode: choice("subagent primary all"),
      color: substitutable(
        textThat(isColour, choiceOf(['a colour in quotes such as "#CC7722"', ...words(THEME_COLOURS)])),
      ),
      tools: recordOf(FLAG),
      options: objectOf(),
      permission: permissionSchema(),
    },
  );
}

/** The client starts with a model that has no provider, and fails when the agent is called. */
export function modelNameSchema(): Schema {
  const isWhole = (name: unknown): boolean => typeof name !== "string" || !name || /\/|\{(env|file):/.test(name);
  return objectOf({}, { model: depending((name) => (isWhole(name) ? ANYTHING : textThat(isWhole, "PROVIDER/MODEL"))) });
}

export function commandSchema(required: Record<string, Schema> = {}): Schema {
  return objectOf(required, { "description agent": TEXT, model: model(), subtask: FLAG });
}

export function serverSchema(): Schema {
  const timeout = depending((value) => (isObject(value) ? ANYTHING : wholeNumber()));
  const oauth = depending((value) => (value === false ? ANYTHING : objectOf()));
  return kindsBy("type", {
    local: objectOf({ command: arrayOf(TEXT) }, { environment: recordOf(TEXT), enabled: FLAG, timeout }),
    remote: objectOf({ url: TEXT }, { headers: recordOf(TEXT), enabled: FLAG, timeout, oauth }),
  });
}

export function configSchema(): Schema {
  // An entry with `enabled` passes as a switch for a server that another file defines, whatever else it holds.
  const server = depending((value) =>
    isObject(value) && (typeof value.enabled === "boolean" || "disabled" in value) ? ANYTHING : serverSchema(),
  );
  // `servers` and `timeout` are settings of version 2, and no servers.
  const servers = depending((value) => {
    const names = Object.keys(isObject(value) ? value : {}).filter((name) => name !== "servers" && name !== "timeout");
    return objectOf(Object.fromEntries(names.map((name) => [name, server])));
  });
  return objectOf(
    {},
    {
      "instructions disabled_providers enabled_providers": arrayOf(TEXT),
      "small_model default_agent": TEXT,
      model: model(),
      share: choice("manual auto disabled"),
      logLevel: choice("DEBUG INFO WARN ERROR"),
      autoupdate: depending((value) =>
        typeof value === "boolean"
          ? ANYTHING
          : substitutable(textThat((text) => text === "notify", 'true, false or "notify"')),
      ),
      snapshot: FLAG,
      plugin: arrayOf(depending((value) => (Array.isArray(value) ? ANYTHING : TEXT))),
      skills: depending((value) => (Array.isArray(value) ? ANYTHING : objectOf({}, { paths: arrayOf(TEXT) }))),
      watcher: objectOf({}, { ignore: arrayOf(TEXT) }),
      compaction: objectOf({}, { auto: FLAG }),
      provider: recordOf(objectOf()),
      tools: recordOf(FLAG),
      permission: permissionSchema(),
      "agent mode": recordOf(agentSchema()),
      command: recordOf(commandSchema({ template: TEXT })),
      mcp: servers,
    },
  );
}
