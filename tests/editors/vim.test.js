// editors/vim, in Vim and in Neovim.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertHighlights, SAMPLE } from "./sample.js";
import { FORMATTED, needs, root, run, unindented, write } from "./support.js";

const words = ["--clean", "-n", "-e", "-s", "--cmd", `set runtimepath^=${root}/editors/vim`];

for (const vim of ["vim", "nvim"]) {
  function evaluate(file, expression, command = "") {
    const result = write("result.json", "");
    const lines = ["filetype plugin indent on", "syntax on", command, `edit ${file}`];
    const script = write("script.vim", [...lines, `call writefile([json_encode(${expression})], '${result}')`, "qall!"].join("\n"));
    run(vim, [...words, "-S", script]);
    return JSON.parse(readFileSync(result, "utf8"));
  }

  test(`${vim} highlights the sample`, needs(vim), () => {
    const group = "synIDattr(synID(row + 1, byteidx(line, at) + 1, 1), 'name')";
    const groups = `map(getline(1, '$'), { row, line -> map(range(strchars(line)), { at -> ${group} }) })`;
    assertHighlights(evaluate(write("sample.mbt", SAMPLE), groups), {
      keyword: /Keyword|Declaration|Include|Change|WordOperator/,
      type: /TypeName|Target|Builtin/,
      builtin: /Builtin/,
      function: /Routine|Step|Call/,
      string: /String|Escape/,
      number: /Number/,
      constant: /Constant|Previous/,
      comment: /Comment/,
      tag: /Tag/,
    });
  });

  test(`${vim} indents as mbt fmt does`, needs(vim), () => {
    const [, lines] = evaluate(write("flat.mbt", unindented(FORMATTED)), "[execute('normal! gg=G'), getline(1, '$')]");
    assert.equal(`${lines.join("\n")}\n`, FORMATTED);
  });

  test(`${vim} leaves MoonBit's files to MoonBit, and only those`, needs(vim), () => {
    write("moon,1/moon.mod.json", "{}");
    write("moon2/moon.mod", "");
    const files = ["moon,1/src/a.mbt", "moon2/a.mbt", "a.mbt"].map((name) => write(name, ""));
    const rival = "autocmd BufRead *.mbt set filetype=moonbit";
    assert.deepEqual(files.map((file) => evaluate(file, "&filetype", rival)), ["moonbit", "moonbit", "mbt_model"]);
  });
}
