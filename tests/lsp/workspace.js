// A server with a folder of scripts. In a script's text, `‸` marks the cursor.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Editor } from "../../bench/lib/editor.js";

export function positionAt(text, offset) {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/);
  return { line: lines.length - 1, character: lines.at(-1).length };
}

function offsetAt(text, { line, character }) {
  return text.split(/(?<=\n|\r(?!\n))/).slice(0, line).join("").length + character;
}

export const textIn = (text, { start, end }) => text.slice(offsetAt(text, start), offsetAt(text, end));

export function applyEdits(text, edits) {
  return edits
    .map(({ range, newText }) => [offsetAt(text, range.start), offsetAt(text, range.end), newText])
    .sort(([a], [b]) => b - a)
    .reduce((edited, [start, end, newText]) => edited.slice(0, start) + newText + edited.slice(end), text);
}

// The server must end well when the test does, so that a sanitizer's report fails the test.
export async function workspace(context, files = {}, capabilities = {}) {
  const folder = mkdtempSync(join(process.env.SCRATCH, "my work é-"));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const editor = new Editor("mbt", { env: { ...process.env, XDG_CACHE_HOME: join(folder, ".cache") } });
  context.after(async () => assert.equal(await editor.quit(), 0));
  const uriOf = (name) => pathToFileURL(join(folder, name)).href;
  const initialized = await editor.request("initialize", { rootUri: uriOf(""), capabilities });
  const texts = new Map();
  const read = (uri) => texts.get(fileURLToPath(uri)) ?? readFileSync(fileURLToPath(uri), "utf8").replace(/^\uFEFF/, "");

  async function open(marked, name = "main.mbt") {
    const uri = uriOf(name);
    const text = marked.replace("‸", "");
    const position = positionAt(marked, Math.max(marked.indexOf("‸"), 0));
    texts.set(fileURLToPath(uri), text);
    const diagnostics = await editor.open(uri, text);
    const ask = (method, more) => editor.request(`textDocument/${method}`, { textDocument: { uri }, position, ...more });
    return { uri, text, position, diagnostics, ask };
  }

  // `shop.mbt:3 Paid`
  const place = ({ uri, range }) => `${basename(uri)}:${range.start.line + 1} ${textIn(read(uri), range)}`;
  return { editor, folder, initialized, uriOf, read, open, place };
}
