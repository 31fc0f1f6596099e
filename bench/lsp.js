// From a keystroke to its diagnostics in `mbt lsp`, beside running `mbt check` on each keystroke.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { Editor } from "./lib/editor.js";
import { compare, mbt, measure, scratch, table, time } from "./lib/measure.js";

/** @param {number} n @param {number} count @returns {string} Ten lines. */
const state = (n, count) => `  # The page number ${n}.
  ${n ? "" : "start "}state Page${n} {
    expect heading("Page ${n}") and css("#list li").count <= open + done
    on add(title in ["milk", "tea"]) when open + done < 3 {
      type field("What needs to be done?"), title
      open += 1
    }
    on next -> Page${(n + 1) % count} { click link("Next") }
  }

`;

/** @param {number} lines */
function script(lines) {
  const states = Array.from({ length: lines / 10 }, (_, n) => state(n, lines / 10)).join("");
  return `use web\napp web { serve: "." }\nmodel Pages {\n  var open: 0..3 = 0\n  var done: 0..3 = 0\n${states}}\n`;
}

// It is typed a letter at a time and then deleted, so most keystrokes leave an error.
const TYPED = 'expect button("Pay ${open}").enabled';

/** @param {number[]} seconds @param {number} share @returns {number} Milliseconds. */
const percentile = (seconds, share) => seconds.toSorted((a, b) => a - b)[Math.floor(seconds.length * share)] * 1000;

const comparisons = [];
const keystrokes = [];
const requests = [];
const memory = [];
for (const [lines, edits] of [[100, 1000], [10_000, Number(process.env.EDITS ?? 10_000)], [100_000, 50]]) {
  const name = `${lines.toLocaleString("en")} lines`;
  const path = join(scratch, "pages.mbt");
  const uri = pathToFileURL(path).href;
  writeFileSync(path, script(lines));
  const editor = new Editor(mbt);
  await editor.request("initialize", { capabilities: {} });
  await editor.open(uri, script(lines));
  const megabytes = () => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${editor.server.pid}/status`, "utf8"))?.[1]) / 1024;

  const line = lines / 2 + 4;
  /** @param {number} character */
  const at = (character) => ({ line, character });
  /** @param {number} edit */
  const press = (edit) => {
    const step = edit % (2 * TYPED.length);
    const column = Math.min(step, 2 * TYPED.length - step - 1);
    const typing = step < TYPED.length;
    return editor.change(uri, { range: { start: at(column), end: at(column + (typing ? 0 : 1)) }, text: typing ? TYPED[column] : "" });
  };
  const seconds = [];
  for (let edit = 0; edit < edits; edit++) {
    seconds.push(await time(() => press(edit)));
    if (lines === 10_000 && [edits / 100, edits / 10, edits].includes(edit + 1)) memory.push([edit + 1, megabytes()]);
  }

  // After a pause the models are being explored, and the keystroke has to end that.
  const paused = [];
  for (let round = 0; round < 10; round++) {
    await editor.change(uri, { text: script(lines) });
    await setTimeout(220);
    paused.push(await time(() => press(0)));
  }
  keystrokes.push([name, percentile(seconds, 0.5), percentile(seconds, 0.99), percentile(paused, 0.5)]);
  writeFileSync(path, `${script(lines)}let broken = nothing\n`);
  const check = measure([mbt, "check", path], { runs: 5, status: 2 });
  comparisons.push({ name, unit: "ms", ours: percentile(seconds, 0.5), peer: "mbt check", theirs: check.seconds * 1000 });

  const row = [];
  const params = { textDocument: { uri }, position: { line: line + 6, character: 7 }, newName: "other" };
  for (const method of ["completion", "hover", "rename", "semanticTokens/full"]) {
    await editor.change(uri, { text: script(lines) });
    row.push(1000 * (await time(() => editor.request(`textDocument/${method}`, params))));
  }
  requests.push([name, ...row]);
  await editor.quit();
}
compare("From a keystroke to its diagnostics", comparisons);
table("Keystrokes, in ms", [["", "median", "99th percentile", "after a pause"], ...keystrokes]);
table("The first request after an edit, in ms", [["", "completion", "hover", "rename", "semantic tokens"], ...requests]);
table("The server's memory, at 10,000 lines", [["edits", "MB"], ...memory]);
