// `agents-lint lsp`: see docs/editors.md.
import { fileURLToPath } from "node:url";
import { TextDocument } from "vscode-languageserver-textdocument";
import {
  CodeActionKind,
  createConnection,
  TextDocuments,
  TextDocumentSyncKind,
  type ServerCapabilities,
  type TextDocumentPositionParams,
} from "vscode-languageserver/node";
import manifest from "../../../package.json" with { type: "json" };
import { codeActionsAt, FIX_ALL, type EditSupport } from "./code-actions.ts";
import { completionsAt } from "./completion.ts";
import { hoverAt } from "./hover.ts";
import { definitionAt } from "./imports.ts";
import { offsetOf } from "./places.ts";
import type { ServerFlags, View } from "./workspace.ts";
import { Workspaces } from "./workspaces.ts";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, FIX_ALL] },
  completionProvider: { triggerCharacters: ["@", "/", '"', "|"] },
  definitionProvider: true,
  hoverProvider: true,
};

export function serve(flags: ServerFlags): void {
  const connection = createConnection(process.stdin, process.stdout);
  // What a plugin's rule logs must not land among the protocol's messages.
  globalThis.console = new console.Console(process.stderr);
  const documents = new TextDocuments(TextDocument);
  const workspaces = new Workspaces(connection, flags, () =>
    documents.all().flatMap((document) =>
      pathsOf([document]).map((path) => ({
        uri: document.uri,
        version: document.version,
        text: document.getText(),
        path,
      })),
    ),
  );
  let folders: string[] = [];
  let support: EditSupport = { versions: false, newFiles: false };

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    const { documentChanges = false, resourceOperations = [] } = capabilities.workspace?.workspaceEdit ?? {};
    support = { versions: documentChanges, newFiles: documentChanges && resourceOperations.includes("create") };
    folders = pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
    return { capabilities: CAPABILITIES, serverInfo: { name: manifest.name, version: manifest.version } };
  });
  connection.onInitialized(() => workspaces.start(folders));

  documents.onDidChangeContent(({ document }) => workspaces.changed(pathsOf([document]), "buffer"));
  documents.onDidClose(({ document }) => workspaces.changed(pathsOf([document]), "disk"));
  documents.onDidSave(({ document }) => workspaces.changed(pathsOf([document]), "disk"));
  connection.onDidChangeWatchedFiles(({ changes }) => workspaces.changed(pathsOf(changes), "disk"));

  /** Undefined if the file is not open, or its project cannot be linted, which the user has been told already. */
  async function inFile<Answer>(
    document: { uri: string },
    answer: (view: View, file: string) => Answer,
  ): Promise<Answer | undefined> {
    const view = await workspaces.viewOf(pathsOf([document])[0]);
    const buffer = view?.buffers.find(({ uri }) => uri === document.uri);
    return view && buffer && answer(view, buffer.file);
  }
  const atCursor =
    <Answer>(answer: (view: View, file: string, offset: number) => Answer) =>
    ({ textDocument, position }: TextDocumentPositionParams): Promise<Answer | undefined> =>
      inFile(textDocument, (view, file) => answer(view, file, offsetOf(view.project.open(file), position)));

  connection.onCodeAction(async (params) =>
    inFile(params.textDocument, (view, file) => codeActionsAt(view, file, params, support)),
  );
  connection.onDefinition(atCursor(definitionAt));
  connection.onHover(atCursor(({ project }, file, offset) => hoverAt(project, file, offset)));
  connection.onCompletion(atCursor(({ project }, file, offset) => completionsAt(project, file, offset)));

  documents.listen(connection);
  connection.listen();
}

/** The paths of the documents that are files on this machine. Editors write `file:///path` or `file:/path`. */
function pathsOf(documents: readonly { uri: string }[]): string[] {
  return documents.flatMap(({ uri }) => {
    try {
      return fileURLToPath(uri);
    } catch {
      return [];
    }
  });
}
