// The panel beside the source. It shows the models of the script that was last active, and draws
// them again when typing pauses. page.ts runs inside it.
import { basename } from "node:path";
import {
  type Disposable, Range, type TextDocument, type TextEditor, Uri, ViewColumn, type WebviewPanel, window, workspace,
} from "vscode";
import type { Location } from "vscode-languageclient";
import { layOut } from "./graphviz.ts";
import type { FromPage, Picture, ToPage } from "./protocol.ts";
import { LANGUAGE, type Server } from "./server.ts";

const PAUSE_MS = 150;

export class Drawing implements Disposable {
  readonly #folder: Uri;
  readonly #server: Server;
  readonly #listeners: Disposable[];
  #panel?: WebviewPanel;
  #script?: TextDocument;
  #column?: ViewColumn;
  #timer?: NodeJS.Timeout;
  #work = new AbortController();
  /** What is shown, by its DOT text. Most edits leave that as it is. */
  #layouts = new Map<string, string>();
  /** The files that declare what is shown. */
  #sources = new Set<string>();

  constructor(folder: Uri, server: Server) {
    this.#folder = folder;
    this.#server = server;
    this.#listeners = [
      window.onDidChangeActiveTextEditor((editor) => {
        // A click may lead into a file that the script uses.
        if (editor && !this.#sources.has(editor.document.uri.toString())) this.#follow(editor);
      }),
      window.onDidChangeTextEditorSelection(({ textEditor }) => this.#markCursor(textEditor)),
      workspace.onDidChangeTextDocument(({ document }) => document.languageId === LANGUAGE && this.redraw()),
    ];
  }

  dispose(): void {
    this.#panel?.dispose();
    for (const listener of this.#listeners) listener.dispose();
  }

  show(editor: TextEditor | undefined): void {
    if (editor?.document.languageId !== LANGUAGE) return;
    this.#panel ??= this.#open();
    this.#panel.reveal(undefined, true);
    this.#follow(editor);
  }

  redraw(): void {
    clearTimeout(this.#timer);
    this.#work.abort();
    const [script, { signal }] = [this.#script, (this.#work = new AbortController())];
    if (this.#panel && script) this.#timer = setTimeout(() => this.#draw(script, signal), PAUSE_MS);
  }

  #open(): WebviewPanel {
    const panel = window.createWebviewPanel("mbt.model", "Model", { viewColumn: ViewColumn.Beside, preserveFocus: true }, {
      enableScripts: true,
      retainContextWhenHidden: true,
      localResourceRoots: [this.#folder],
    });
    const { webview } = panel;
    const resource = (name: string) => webview.asWebviewUri(Uri.joinPath(this.#folder, name));
    webview.html = `<!doctype html>
      <meta http-equiv="Content-Security-Policy"
            content="default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}">
      <link rel="stylesheet" href="${resource("page.css")}">
      <header>
        <p role="status"></p>
        <button id="smaller" aria-label="Zoom out">−</button>
        <button id="fit">Fit</button>
        <button id="larger" aria-label="Zoom in">+</button>
      </header>
      <main></main>
      <script src="${resource("page.js")}"></script>`;
    webview.onDidReceiveMessage((message: FromPage) => (message.kind === "go" ? this.#go(message.location) : this.redraw()));
    panel.onDidDispose(() => {
      this.#panel = this.#script = undefined;
      this.redraw();
    });
    return panel;
  }

  #follow({ document, viewColumn }: TextEditor): void {
    if (!this.#panel || document.languageId !== LANGUAGE) return;
    if (document !== this.#script) {
      this.#sources.clear();
      this.#post({ kind: "pictures", pictures: [] });
    }
    [this.#script, this.#column] = [document, viewColumn];
    this.#panel.title = `Model: ${basename(document.fileName)}`;
    this.redraw();
  }

  async #draw(script: TextDocument, signal: AbortSignal): Promise<void> {
    try {
      const graphs = await this.#server.graphs(script);
      if (!graphs) throw new Error("The script has errors.");
      const layouts = new Map<string, string>();
      const pictures: Picture[] = [];
      for (const { dot, ...graph } of graphs) {
        const svg = this.#layouts.get(dot) ?? (await layOut(dot, signal));
        layouts.set(dot, svg);
        pictures.push({ ...graph, svg });
      }
      signal.throwIfAborted();

      const locations = graphs.flatMap(({ states, transitions }) => [...states.map(({ location }) => location), ...transitions]);
      // The server and the editor may escape a URI differently.
      for (const location of locations) if (location) location.uri = Uri.parse(location.uri).toString();
      this.#sources = new Set(locations.flatMap((location) => location?.uri ?? []));
      this.#layouts = layouts;
      this.#post({ kind: "pictures", pictures });
      if (pictures.length === 0) throw new Error("This script has no model.");
      if (window.activeTextEditor) this.#markCursor(window.activeTextEditor);
    } catch (error) {
      if (!signal.aborted) this.#post({ kind: "problem", text: (error as Error).message });
    }
  }

  #markCursor({ document, selection }: TextEditor): void {
    this.#post({ kind: "cursor", uri: document.uri.toString(), line: selection.active.line });
  }

  async #go({ uri, range: { start, end } }: Location): Promise<void> {
    const selection = new Range(start.line, start.character, end.line, end.character);
    await window.showTextDocument(Uri.parse(uri), { selection, viewColumn: this.#column });
  }

  #post(message: ToPage): void {
    void this.#panel?.webview.postMessage(message);
  }
}
