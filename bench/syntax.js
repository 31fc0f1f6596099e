// Parsing and formatting, beside Lua's compiler on the same model written in Lua.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, mbt, measure, scratch, table } from "./lib/measure.js";

/** @param {number} n @returns {string} Ten lines. */
const state = (n) => `  # The page number ${n}.
  state Page${n} {
    expect heading("Page ${n}") and css("#list li").count <= open + done
    on add(title in ["milk", "tea"]) when open + done < 3 {
      type field("What needs to be done?"), title
      open += 1
    }
    on next -> Page${n + 1} { click link("Next") }
  }

`;

/** @param {number} n @returns {string} The same ten lines. */
const luaState = (n) => `  -- The page number ${n}.
  state("Page${n}", function()
    expect(heading("Page ${n}") and css("#list li").count <= open + done)
    on("add", {"milk", "tea"}, open + done < 3, function(title)
      type(field("What needs to be done?"), title)
      open = open + 1
    end)
    on("next", "Page${n + 1}", function() click(link("Next")) end)
  end)

`;

/** @param {string} name @param {string} text @returns {string} */
function save(name, text) {
  writeFileSync(join(scratch, name), text);
  return name;
}

const runs = 20;
const comparisons = [];
const rows = [];
for (const lines of [10_000, 100_000]) {
  const numbers = Array.from({ length: lines / 10 }, (_, n) => n);
  const script = `model Pages {\n${numbers.map(state).join("").trimEnd()}\n}\n`;
  // With an error in its last line, `fmt` parses all of a script and prints nothing.
  const parsed = measure([mbt, "fmt", save("broken.mbt", `${script}let\n`)], { runs, status: 2 });
  const lua = measure(["luac5.4", "-p", save("pages.lua", numbers.map(luaState).join(""))], { runs });
  const formatted = measure([mbt, "fmt", "--check", save("pages.mbt", script)], { runs });
  const name = `${lines.toLocaleString("en")} lines`;
  comparisons.push({ name, unit: "ms", ours: parsed.seconds * 1000, peer: "luac -p", theirs: lua.seconds * 1000 });
  rows.push([name, formatted.seconds * 1000, formatted.megabytes]);
}
const empty = measure([mbt, "fmt", "--check", save("empty.mbt", "")], { runs });
compare("Parsing, with the start of the process", comparisons);
table("mbt fmt --check", [["", "ms", "MB"], ["0 lines", empty.seconds * 1000, empty.megabytes], ...rows]);
