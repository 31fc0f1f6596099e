// editors/emacs, in Emacs.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { assertHighlights, SAMPLE } from "./sample.js";
import { FORMATTED, needs, read, root, run, unindented, write } from "./support.js";

const options = needs("emacs");
const mode = join(root, "editors/emacs/mbt-model-mode.el");

function evaluate(file, form, setUp = "nil") {
  const words = ["--batch", "--load", mode, "--eval", setUp, file];
  return JSON.parse(run("emacs", [...words, "--eval", `(progn (require 'json) (princ (json-encode ${form})))`]));
}

test("it compiles with no warning", options, () => {
  const copy = write("mbt-model-mode.el", read("editors/emacs/mbt-model-mode.el"));
  run("emacs", ["--batch", "--eval", "(setq byte-compile-error-on-warn t)", "-f", "batch-byte-compile", copy]);
});

test("it highlights the sample", options, () => {
  const faces = `(progn (font-lock-ensure)
    (vconcat (mapcar (lambda (line) (vconcat (seq-map-indexed (lambda (_ at) (get-text-property at 'face line)) line)))
                     (split-string (buffer-string) "\\n"))))`;
  assertHighlights(evaluate(write("sample.mbt", SAMPLE), faces), {
    keyword: /keyword/,
    type: /type/,
    builtin: /type/,
    function: /function-name/,
    string: /string/,
    number: /constant/,
    constant: /constant/,
    comment: /comment/,
    tag: /preprocessor/,
  });
});

test("a text that is not closed ends with its line", options, () => {
  for (const half of ['"a', '"a\\', '"${', '"${f("', '"$', "'a"]) {
    const face = "(progn (font-lock-ensure) (get-text-property (line-beginning-position 2) 'face))";
    assert.equal(evaluate(write("half.mbt", `let a = ${half}\nmodel M {}\nlet b = ${half}`), face), "font-lock-keyword-face");
  }
});

test("it indents as mbt fmt does", options, () => {
  const indented = "(progn (indent-region (point-min) (point-max)) (buffer-string))";
  assert.equal(evaluate(write("flat.mbt", unindented(FORMATTED)), indented), FORMATTED);
});

test("Imenu lists the declarations", options, () => {
  const names = "(progn (require 'imenu) (vconcat (mapcar #'car (cdr (assoc \"States\" (imenu--make-index-alist))))))";
  assert.deepEqual(evaluate(write("cart.mbt", read("examples/cart/cart.mbt")), names), ["Shelf", "Review"]);
});

test("it leaves MoonBit's files to MoonBit, and only those", options, () => {
  write("moon/moon.mod.json", "{}");
  const rival = `(add-to-list 'auto-mode-alist '("\\\\.mbt\\\\'" . text-mode))`;
  const modes = ["moon/src/a.mbt", "a.mbt"].map((name) => evaluate(write(name, ""), "major-mode", rival));
  assert.deepEqual(modes, ["text-mode", "mbt-model-mode"]);
});
