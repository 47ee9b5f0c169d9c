// The entries of MCP servers. Recorded in test/conformance/probes.
import { stringOf, valueOf, type Field } from "../../../syntax/data.ts";
import {
  arrayOf,
  faultsOf,
  kindsBy,
  NUMBER,
  objectOf,
  recordOf,
  TEXT,
  textThat,
  type Schema,
  type SchemaFault,
} from "../../../syntax/schema.ts";
import { lazy } from "../../../support/collections.ts";

const server = lazy((): Schema => {
  const command = textThat((text) => text !== "", "the name of a program");
  const local = objectOf({ command }, { args: arrayOf(TEXT), env: recordOf(TEXT), timeout: NUMBER });
  const remote = objectOf({ url: TEXT }, { headers: recordOf(TEXT), oauth: objectOf() });
  return kindsBy("type", { stdio: local, http: remote, "streamable-http": remote, sse: remote, ws: remote }, local);
});

export interface ServerFault extends SchemaFault {
  help: string;
  /** True if the client rejects the entry itself, and false if the server would only fail to start. */
  isInvalid: boolean;
}

export function serverFaultOf({ keySpan, value }: Field): ServerFault | undefined {
  const fault = (path: string, reason: string, help: string, isInvalid: boolean): ServerFault => {
    return { path, keys: [path], at: valueOf(value, path)?.span ?? keySpan, reason, help, isInvalid };
  };
  if (valueOf(value, "url") && !valueOf(value, "type") && !valueOf(value, "command"))
    return fault(
      "type",
      "it has a `url` and no `type`",
      'Add `"type": "http"`. If the server uses another transport, write "sse" or "ws".',
      true,
    );
  const [invalid] = faultsOf(server(), value, "its entry");
  if (invalid) {
    const help =
      "Give a local server a `command` and a list of `args`, and a remote one a `type` and a `url`. Put numbers in `args` and `env` in quotes.";
    return { ...invalid, at: invalid.reason.endsWith("missing") ? keySpan : invalid.at, help, isInvalid: true };
  }
  const isLocal = (stringOf(valueOf(value, "type")) ?? "stdio") === "stdio";
  return isLocal && /^[\w.-]+ +\S/.test(stringOf(valueOf(value, "command")) ?? "")
    ? fault("command", "all of `command` is taken for the name of a program", "Move the arguments into `args`.", false)
    : undefined;
}
