# Each construct of the grammar, as `mbt fmt` leaves it. It is parsed, never compiled.

use web
use "pages/library.mbt"

app desk: web {
  command: "serve --port ${port}"  # beside an entry
  ignore: ['^Warning: \w+']
}

enum Card { child, adult }
record Reader { name: string, card: Card = adult }

settings kiosk {
  # Above a field.
  reset: keyword

  sizes: map[string, [0..9]] = {}
}

let limit: int = 1_000
let waits = [250ms, 1.5s, 10min, 1h]

keyword `Sign in`(reader: Reader, keep: bool = false) -> string {
  type field("Name"), reader.name, timeout: 2s
  if keep { check checkbox("Keep") } else if not (limit in 1..2) { pass } else { fail "no" }
  for i in 0..limit - 1 { log "${i mod 2} of ${"${limit}"}" }
  with api { post "/visits", { by: reader.name } }
  return url()
}

function fine(days: int) -> real = if days <= 0 then 0.0 else -0.5 * (days + 1)
query widget.badge -> int from driver
oracle sound from "checks.lua"
before test { open "/" }
after suite {}
whenever dialog() { dismiss }

model Library {  # where it opens
  var loans: set[string] = []
  memo slip = ""
  invariant len([b for b in loans if b matches "^A" or b contains "é"]) != 3
  bound len(loans) < 4

  start state Hall {
    expect css("li").nth(0).text == "Hall", stays: 1s
    on borrow(book in ["A", "B"], rush: bool) when len(loans) < 2 and true @REQ-7.1 -> Desk | Out {
      loans += [book]
      shelf[0].count -= 1
    }
  }
  modal state Desk { enter { slip = "" }; on end -> previous }
  end state Out

  # Where it closes.
}

extend model Library { rename S1 to Attic; join S2 into Attic; remove Attic.climb }
extend state Library.Hall { override on leave -> Out }

test "borrows" @quick of Library for row in csv("rows.csv") { borrow row.book, false -> Desk }

weights busy of Library { borrow: 3, Hall.leave: 0.5, @quick: 2 }
submodel Short of Library { to: [Out when len(loans) == 1], without: [@slow] }

suite all of Library {
  cover transitions by len(loans), sequences(3)
  reach Desk when len(loans) > 0, Out
  maximize diversity / 2
  minimize steps
  length: 20
}

crawl look { limit: 2min }
merge old { from: ["tests/"] }
mutation code { suites: [all] }
