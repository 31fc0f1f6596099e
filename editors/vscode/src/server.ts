// The connection to `mbt lsp`, which starts when it is first needed.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type TextDocument, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import type { Graph } from "./protocol.ts";

export const LANGUAGE = "mbt-model";

export const program = (): string => workspace.getConfiguration("mbt").get<string>("path") || "mbt";

async function explain(error: Error): Promise<void> {
  const text = `Cannot start mbt (${error.message}). Put it on PATH, or set mbt.path.`;
  if (await window.showErrorMessage(text, "Open Settings")) {
    await commands.executeCommand("workbench.action.openSettings", "mbt.path");
  }
}

async function start(): Promise<LanguageClient | undefined> {
  try {
    // Left to find a program missing, the client reports it several times over, with no remedy.
    await promisify(execFile)(program(), ["--version"]);
  } catch (error) {
    void explain(error as Error);
    return undefined;
  }
  const client = new LanguageClient("mbt", "mbt", { command: program(), args: ["lsp"] }, {
    documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: LANGUAGE })),
  });
  return client.start().then(() => client, () => undefined);
}

export class Server {
  #client?: Promise<LanguageClient | undefined>;

  /** Undefined if it could not start, which the user has then been told. */
  client(): Promise<LanguageClient | undefined> {
    return (this.#client ??= start());
  }

  async stop(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    await (await client)?.dispose();
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.client();
  }

  /** Null while the script has errors. */
  async graphs(document: TextDocument): Promise<Graph[] | null> {
    const client = await this.client();
    if (!client) throw new Error("mbt is not running.");
    const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
    const answer = await client.sendRequest<{ models: Graph[] } | null>("mbt/graph", { textDocument });
    return answer && answer.models;
  }
}
