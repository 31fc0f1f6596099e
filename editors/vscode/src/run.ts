// Runs mbt on a script as a task: in a terminal, and with no shell to read the words.
import { basename, dirname } from "node:path";
import { ProcessExecution, Task, tasks, TaskScope, Uri, window, workspace } from "vscode";
import { program } from "./server.ts";

export async function runTask(command: string, script: Uri | string | undefined, options: string[]): Promise<void> {
  const uri = typeof script === "string" ? Uri.parse(script) : (script ?? window.activeTextEditor?.document.uri);
  if (uri?.scheme !== "file") {
    void window.showErrorMessage("Save the script as a file first.");
    return;
  }

  // A task would expand `${…}` in a test's name. To mbt, `*` stands for any text.
  const words = [command, `./${basename(uri.fsPath)}`, ...options.map((word) => word.replaceAll("${", "$*"))];
  const execution = new ProcessExecution(program(), words, { cwd: dirname(uri.fsPath) });
  const scope = workspace.getWorkspaceFolder(uri) ?? TaskScope.Workspace;
  const task = new Task({ type: "mbt", words: [uri.fsPath, ...words] }, scope, words.join(" "), "mbt", execution, []);
  task.presentationOptions = { clear: true, showReuseMessage: false };
  await tasks.executeTask(task);
}
