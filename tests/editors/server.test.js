// Neovim and Emacs start `mbt lsp` by themselves, and get its answers.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { needs, root, run, write } from "./support.js";

// The emoji puts bytes, characters and UTF-16 units out of step.
const DOOR = `model Door {
  start state Shut { on \`pull 🚪\` -> Open }
  state Open { on push -> Shut }
}

suite all of Door { cover transitions }`;

test("Neovim gets diagnostics, completion and a rename, and runs a lens", needs("nvim"), () => {
  const path = write("a door.mbt", `${DOOR}\n`.replaceAll("\n", "\r\n"));
  const words = ["--clean", "--headless", "--cmd", `set runtimepath^=${root}/editors/vim`, path];
  const seen = JSON.parse(run("nvim", [...words, "-l", join(import.meta.dirname, "session.lua")]));
  const { lnum, col, end_col: end, message } = seen.diagnostic;
  assert.deepEqual([lnum, col, end - col], [1, Buffer.from(DOOR.split("\n")[1]).indexOf("Open"), 4]);
  assert.match(message, /Opne/);
  assert.deepEqual(["Open", "Shut"].filter((state) => !seen.completions.includes(state)), []);
  assert.equal(seen.renamed, DOOR.replaceAll("Open", "Ajar"));
  assert.deepEqual(seen.run.slice(1), ["run", path, "--suite", "all"]);
});

test("Eglot marks an error", needs("emacs"), (t) => {
  const words = ["--batch", "-f", "package-initialize"];
  if (run("emacs", [...words, "--eval", '(princ (locate-library "eglot"))']) === "nil") return t.skip("no Eglot");
  words.push("--load", join(root, "editors/emacs/mbt-model-mode.el"), write("door.mbt", DOOR.replace("-> Open", "-> Opne")));
  assert.equal(JSON.parse(run("emacs", [...words, "--load", join(import.meta.dirname, "session.el")])), "Opne");
});
