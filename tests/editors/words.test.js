// Keeps the editors' words in step with mbt's own. Every highlighter is held to sample.js, so it is
// enough that the sample has them all. Steps and functions are known by their place, not from a list.
import assert from "node:assert/strict";
import { test } from "node:test";
import { EXPECTED, SAMPLE } from "./sample.js";
import { KEYWORDS, read, RESERVED, run, saveValid, write } from "./support.js";

const inSample = (...looks) => new Set(EXPECTED.filter(({ look }) => looks.includes(look)).map(({ text }) => text));
const snippets = JSON.parse(read("editors/vscode/snippets.json"));

test("the sample parses, and has each of the lexer's words as a keyword", () => {
  assert.equal(saveValid("sample", [SAMPLE]).length, 1);
  assert.deepEqual(inSample("keyword", "constant"), new Set([...KEYWORDS, "null", "previous"]));
});

test("the sample has each built-in type", () => {
  const kinds = /BASIC\[\] = \{([^}]*)/.exec(read("compiler/annotations.c"))[1].match(/(?<=TYPE_)\w+/g);
  assert.deepEqual(inSample("builtin"), new Set([...kinds.map((kind) => kind.toLowerCase()), "set", "map"]));
});

test("tree-sitter reserves the words that the lexer does", () => {
  const words = /RESERVED = "(.*?)"/.exec(read("editors/tree-sitter/grammar.js"))[1].split(" ");
  assert.deepEqual(new Set(words), new Set(RESERVED));
});

test("the suite snippet offers the library's criteria", () => {
  const offered = /\|(.*)\|/.exec(snippets.Suite.body)[1].match(/[a-z_]+/g);
  const declared = /^settings cover \{([^]*?)^\}/m.exec(read("stdlib/suite.mbt"))[1].match(/(?<=^ {2})\w+(?=:)/gm);
  assert.deepEqual(new Set(offered), new Set(declared));
});

test("the snippets, as they first expand, make a script that checks", () => {
  function expand(name, inside = "") {
    const values = [inside];
    return [snippets[name].body].flat().join("\n").replace(/\$\{(\d)(?::([^}]*)|\|([^,]*).*?\|)\}|\$(\d)/g, (_, stop, text, choice, again) =>
      again ? values[again] : (values[stop] = choice ?? text.replace("$1", values[1])),
    );
  }
  const events = ["Event", "Guarded event"];
  const members = [expand("State", expand("Event")), expand("Guarded event"), "on go -> Cart { pass }"];
  const others = Object.keys(snippets).filter((name) => !["Model", "State", ...events].includes(name));
  const model = expand("Model", members.slice(1).join("\n")).replace(/\}$/, `${members[0]}\n}`);
  run("mbt", ["check", write("snippets.mbt", [model, ...others.map((name) => expand(name))].join("\n"))]);
});
