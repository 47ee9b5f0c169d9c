// The protocol's own client, talking to `agents-lint lsp` over stdio.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { createProtocolConnection } from "vscode-languageserver-protocol/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { projectPath } from "../../src/repo/resolve.ts";
import { BIN } from "./repository.ts";
import { spanOf } from "./sample.ts";

const ABLE = { workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ["create"] } } };

export async function editorOn(project, { args = [], capabilities = ABLE, folders = ["."], scheme = "file://" } = {}) {
  const server = spawn(process.execPath, [BIN, "lsp", ...args], { cwd: project.root });
  const exited = once(server, "exit");
  const connection = createProtocolConnection(server.stdout, server.stdin);
  onTestFinished(async () => {
    connection.dispose();
    server.kill();
    await exited;
  });

  const uriOf = (file) => pathToFileURL(project.path(file)).href.replace("file://", scheme);
  const fileOf = (uri) => projectPath(project.root, fileURLToPath(uri));
  const [diagnostics, buffers, messages] = [new Map(), new Map(), []];
  connection.onNotification("textDocument/publishDiagnostics", (sent) =>
    diagnostics.set(fileOf(sent.uri), sent.diagnostics),
  );
  connection.onNotification("window/showMessage", ({ message }) => messages.push(message));
  connection.listen();
  const workspaceFolders = folders.map((name) => ({ name, uri: uriOf(name) }));
  await connection.sendRequest("initialize", { processId: null, rootUri: null, workspaceFolders, capabilities });
  await connection.sendNotification("initialized", {});

  const editor = {
    ...{ connection, exited, diagnostics, messages, uriOf },
    spans: () =>
      [...diagnostics]
        .flatMap(([file, list]) =>
          list.map(({ code: rule, range: { start, end } }) =>
            spanOf({
              rule,
              file,
              line: start.line + 1,
              column: start.character + 1,
              endLine: end.line + 1,
              endColumn: end.character + 1,
            }),
          ),
        )
        .sort(),
    /** Opens a buffer, or replaces its text. */
    type(file, text = project.read(file).replace(/^\uFEFF/, "")) {
      const [uri, version] = [uriOf(file), (buffers.get(file)?.version ?? 0) + 1];
      buffers.set(file, TextDocument.create(uri, "markdown", version, text));
      return version === 1
        ? connection.sendNotification("textDocument/didOpen", {
            textDocument: { uri, languageId: "markdown", version, text },
          })
        : connection.sendNotification("textDocument/didChange", {
            textDocument: { uri, version },
            contentChanges: [{ text }],
          });
    },
    close(file) {
      buffers.delete(file);
      return connection.sendNotification("textDocument/didClose", { textDocument: { uri: uriOf(file) } });
    },
    /** A request at the `‸` in `text`. */
    async ask(method, file, text, params = {}) {
      await editor.type(file, text.replace("‸", ""));
      const position = buffers.get(file).positionAt(text.indexOf("‸"));
      const place = { textDocument: { uri: uriOf(file) }, position, range: { start: position, end: position } };
      return connection.sendRequest(`textDocument/${method}`, { ...place, ...params });
    },
    edited: (file, edits) => TextDocument.applyEdits(buffers.get(file) ?? TextDocument.create("", "", 0, ""), edits),
    /** The texts of the files after a workspace edit. */
    after({ changes = {}, documentChanges = [] }) {
      const byUri = documentChanges
        .filter(({ edits }) => edits)
        .map(({ textDocument, edits }) => [textDocument.uri, edits]);
      const all = [...Object.entries(changes), ...byUri];
      return Object.fromEntries(all.map(([uri, edits]) => [fileOf(uri), editor.edited(fileOf(uri), edits)]));
    },
  };
  return editor;
}
