import { commands, type ExtensionContext, type TextDocument, type Uri, window, workspace } from "vscode";
import { Drawing } from "./drawing.ts";
import { yieldToMoonBit } from "./moonbit.ts";
import { runTask } from "./run.ts";
import { LANGUAGE, Server } from "./server.ts";

const server = new Server();

export function activate(context: ExtensionContext): void {
  const drawing = new Drawing(context.extensionUri, server);

  async function opened(document: TextDocument): Promise<void> {
    if (document.languageId === LANGUAGE && !(await yieldToMoonBit(document))) await server.client();
  }

  async function restart(): Promise<void> {
    await server.restart();
    drawing.redraw();
  }

  context.subscriptions.push(
    drawing,
    workspace.onDidOpenTextDocument(opened),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("mbt.path") && restart()),
    commands.registerCommand("mbt.restart", restart),
    commands.registerCommand("mbt.showModel", () => drawing.show(window.activeTextEditor)),
    // A lens adds an option and a name. A button adds its editor group, which is no word.
    commands.registerCommand("mbt.run", (script?: Uri | string, ...rest: unknown[]) =>
      runTask("run", script, rest.filter((word) => typeof word === "string")),
    ),
    commands.registerCommand("mbt.runHeaded", (script?: Uri) => runTask("run", script, ["--headed"])),
    commands.registerCommand("mbt.plan", (script?: Uri) => runTask("plan", script, [])),
  );
  workspace.textDocuments.forEach(opened);
}

export const deactivate = (): Promise<void> => server.stop();
