// Prints docs/library.md, from the declarations and comments of stdlib/*.mbt.
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const FIRST = ["core", "gui", "web", "http"];
const cell = (text) => text.replaceAll("|", "\\|");
const rank = (path) => FIRST.indexOf(basename(path, ".mbt")) >>> 0;

// What stands at the left margin, with all that is indented under it and the comment above it.
function* entriesOf(text) {
  for (const [, comment, code] of text.matchAll(/^((?:#(?! ----).*\n)*)((?:[^#\s)}].*|# ----.*)\n(?:\n*[ )}].*\n)*)/gm)) {
    yield { about: comment.replace(/^# ?/gm, "").trim().replaceAll("\n", " "), code: code.trim() };
  }
}

function signatureOf(code) {
  const line = code.replace(/\(\n\s*/g, "(").replace(/,\n\s*\)/g, ")").replace(/,\n\s*/g, ", ");
  const [, kind, name, parameters = "", result = ""] = /^(\w+) ([\w.]+)(\((?:[^()]|\([^()]*\))*\))?( -> .*?)?(?: from | =| \{|$)/.exec(line);
  if (kind === "keyword") return { kind: "step", text: `${name} ${parameters.slice(1, -1)}`.trim() + result };
  return { kind, text: name + parameters + result };
}

function tableOf(heading, rows) {
  if (rows.length === 0) return [];
  return [[`| ${heading.join(" | ")} |`, `|${"---|".repeat(heading.length)}`, ...rows.map((row) => `| ${row.map(cell).join(" | ")} |`)].join("\n")];
}

function fieldsOf({ about, code }) {
  const [, kind, name, body] = /^(\w+) (\w+) \{([^]*)\}$/.exec(code);
  const rows = Array.from(entriesOf(body.replace(/^ {2}/gm, "")), (field) => [`\`${field.code}\``, field.about]);
  const title = kind === "settings" ? `### Settings of \`${name}\`` : `The record \`${name}\`: ${about[0].toLowerCase()}${about.slice(1)}`;
  return [title, ...tableOf([kind === "settings" ? "Setting" : "Field", "Meaning"], rows)];
}

function moduleOf(path) {
  const text = readFileSync(path, "utf8");
  const parts = [`## ${basename(path, ".mbt")}`, /^(#.*\n)*/.exec(text)[0].replace(/^# ?/gm, "").trim()];
  let rows = [];
  const endTable = () => {
    parts.push(...tableOf(["Name", "Kind", "Meaning"], rows));
    rows = [];
  };
  for (const entry of entriesOf(text)) {
    if (/^(function|keyword|query|oracle) /.test(entry.code)) {
      const { kind, text: signature } = signatureOf(entry.code);
      const name = /^[\w.]+/.exec(signature)[0];
      if (entry.about) rows.push([`\`${signature}\``, kind, entry.about]);
      else if (rows.at(-1)?.[0].startsWith(`\`${name}`)) rows.at(-1)[0] += `<br>\`${signature}\``;
      else throw new Error(`${path}: \`${name}\` has no comment above it`);
      continue;
    }
    endTable();
    if (entry.code.startsWith("# ----")) parts.push(`### ${entry.code.slice(7)}`);
    else if (entry.code.startsWith("use ")) parts.push(`It has all of [${entry.code.slice(4)}](#${entry.code.slice(4)}) too.`);
    else if (/^(settings|record) /.test(entry.code)) parts.push(...fieldsOf(entry));
    else parts.push(`\`${entry.code.replace(/\s+/g, " ")}\` ${entry.about}`.trim());
  }
  endTable();
  return parts;
}

const modules = globSync(join(import.meta.dirname, "../../stdlib/*.mbt")).sort((a, b) => rank(a) - rank(b) || a.localeCompare(b));
console.log(
  [
    "<!-- Generated from stdlib/*.mbt: node tests/library/reference.js >docs/library.md -->",
    "# The standard library",
    `Modules: ${modules.map((path) => basename(path, ".mbt")).map((name) => `[${name}](#${name})`).join(", ")}.`,
    "A *function* is pure, so guards may use it. A *query* reads the app, a *step* acts on it, and an\n" +
      "*oracle* is checked after every event once a script names it: `oracle no_broken_images from web`.\n" +
      "`widget.text` is written `w.text`. `T`, `K` and `V` stand for any type. Regular expressions are\n" +
      "PCRE2's, with Unicode classes.",
    ...modules.flatMap(moduleOf),
  ].join("\n\n"),
);
