// One script that every highlighter must colour alike. `‹kind text›` says how a part looks, where
// `name` is anything but a keyword. Any other word is a keyword just if the lexer knows it.
import assert from "node:assert/strict";
import { KEYWORDS } from "./support.js";

const MARKED = String.raw`‹comment # A "model" of state›
use web
use ‹string "pages.mbt"›
app desk: web { url: ‹string "http://localhost/#top"›, ‹name start›: ‹number 1_000› }
enum ‹type Card› { child, ‹name end› }
record ‹type Reader› { ‹name state›: ‹type string›, ‹name from›: ‹type int› = ‹number 2› }
settings ‹type kiosk› { sizes: ‹builtin map›[‹builtin string›, [‹builtin real›]] }
let waits: ‹builtin set›[‹builtin duration›] = [‹number 250ms›, ‹number 1.5s›, ‹number 10min›, ‹number 1e3›]
let ‹name test› = ‹string 'a\d "if" #'› + ‹string "if \" $5 $$"› + ‹name model›.‹name if› + ‹name überon›
let greeting = ‹string "Dear ›§{if ‹function len›(‹string "a}"›) > ‹number 1› then x else y}‹string  and all"›  ‹comment # if›
keyword ‹function ´Sign in´›(file: ‹builtin path›, keep: ‹builtin bool› = ‹constant false›) -> ‹builtin json› {
  ‹function type› ‹function field›(‹string "Name"›), ‹name to›, timeout: ‹number 2s›
  ‹function start› ‹string "engine"›
  ‹function record› ‹name state›
  ‹function enter› ‹number 1›; ‹function pass›
  if keep and not done or x contains y { ‹function remove› item } else { ‹function ´log out´› }
  for ‹name by› in ‹number 0›..‹number 9› { ‹function log› ‹name by› mod ‹number 2› }
  with api { ‹function post› ‹string "/a"›, { ‹name when›: ‹constant true› } }
  return ‹function css›(‹string "li"›).‹function nth›(‹number 0›).text matches ‹name use›
}
query ‹function shown›(part: ‹builtin widget›) -> ‹builtin int› from driver
function ‹function twice›(n: ‹builtin int›) = n * ‹number 2›
oracle ‹function sound› from ‹string "checks.lua"›
before test { ‹function open› ‹string "/"› }
after suite {}
whenever ‹function dialog›() { ‹function dismiss› }
model ‹type Shop› {
  var ‹name end› = ‹number 0›
  memo slip: ‹builtin string› = ‹string ""›
  invariant ‹name end› < ‹number 3›
  bound ‹name end› < ‹number 4›
  start state ‹type Hall› {
    expect ‹function heading›(‹string "Hall"›)
    on ‹function remove›(item in cart) when ‹name end› > ‹number 0› ‹tag @REQ-7.1› -> ‹type Desk› | ‹type Out› { ‹name end› += ‹number 1› }
  }
  modal state ‹type Desk› { enter { slip = ‹constant null› }; on ‹function end› -> ‹constant previous› }
  end state ‹type Été›
}
extend model ‹type Shop› {
  rename ‹type S1› to ‹type Attic›; join ‹type S2› into ‹type Attic›
  remove ‹type Help›
}
extend state ‹type Hall› { override on ‹function leave› -> ‹type Out› }
test ‹string "borrows"› ‹tag @test› of ‹type Shop› for row in rows {
  ‹function remove› row.item
  ‹function join› -> ‹type Desk›
}
weights of ‹type Shop› { ‹tag @´a b´›: ‹number 2› }
submodel ‹type Short› of ‹type Shop› { ‹name to›: [Out when ‹name end› == ‹number 1›] }
suite ‹function all› of ‹type Shop› {
  cover transitions by ‹function len›(loans)
  reach Desk
  maximize diversity
  minimize steps
  ‹name weights›: busy
}
crawl ‹function look› { limit: ‹number 2min› }
merge ‹function old› { ‹name from›: [‹string "tests/"›] }
mutation ‹function code› {}
`.replaceAll("´", "`").replaceAll("§", "$");

export const EXPECTED = [];

export const SAMPLE = MARKED.split("\n")
  .map((marked, line) => {
    let text = "";
    for (const [whole, kind, part] of marked.matchAll(/‹(\w+) (.*?)›|\w+|./g)) {
      if (kind || /\w/.test(whole)) {
        const look = kind ?? (KEYWORDS.includes(whole) ? "keyword" : "name");
        EXPECTED.push({ line, column: text.length, text: part ?? whole, look });
      }
      text += part ?? whole;
    }
    return text;
  })
  .join("\n");

/**
 * `styles[line][column]` is the highlighter's own name for the style of a character. `looks` has a
 * pattern of such names for each look.
 */
export function assertHighlights(styles, looks) {
  const wrong = EXPECTED.flatMap(({ line, column, text, look }) => {
    const fits = (style) => (look === "name" ? !looks.keyword.test(style) && !looks.string.test(style) : looks[look].test(style));
    const odd = Array.from(text, (_, offset) => styles[line][column + offset] ?? "").find((style) => !fits(style));
    return odd === undefined ? [] : [`line ${line + 1}: ${text} should look like a ${look}, but is "${odd}"`];
  });
  assert.deepEqual(wrong, []);
}
