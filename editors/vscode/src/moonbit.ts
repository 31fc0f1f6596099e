// MoonBit's files end in .mbt too. Those in a MoonBit module are handed back, unless the user has
// said otherwise.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { languages, type TextDocument, workspace } from "vscode";
import { LANGUAGE } from "./server.ts";

// A file that comes back was given our language in the status bar.
const handedBack = new WeakSet<TextDocument>();

function inMoonBitModule(path: string): boolean {
  const folder = dirname(path);
  if (folder === path) return false;
  return ["moon.mod.json", "moon.mod"].some((name) => existsSync(join(folder, name))) || inMoonBitModule(folder);
}

function isAssociated(document: TextDocument): boolean {
  const associations = workspace.getConfiguration("files", document).get<Record<string, string>>("associations", {});
  return Object.entries(associations).some(
    ([glob, language]) => language === LANGUAGE && languages.match({ pattern: glob.includes("/") ? glob : `**/${glob}` }, document),
  );
}

/** Says whether it has changed the document's language. */
export async function yieldToMoonBit(document: TextDocument): Promise<boolean> {
  if (document.isUntitled || handedBack.has(document) || isAssociated(document)) return false;
  if (!inMoonBitModule(document.uri.fsPath)) return false;
  handedBack.add(document);
  const known = await languages.getLanguages();
  await languages.setTextDocumentLanguage(document, known.includes("moonbit") ? "moonbit" : "plaintext");
  return true;
}
