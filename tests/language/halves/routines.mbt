use web

let count = css("li").count # error: reads the app, so it cannot be in a top-level `let`
let token = secret("TOKEN")

function reads() -> bool = text("A").visible # error: reads the app, so it cannot be in a `function`
function hidden() -> string = token # error: is known only in a run
function acts() -> int { click text("A"); return 1 } # error: `click` acts on the app
query clicks() -> int { click text("A"); return 1 } # error: so it cannot be in a `query`
keyword order() -> int { click text("Order"); return 1 }
keyword bump() { n += 1 } # error: a keyword never assigns it
keyword peek() { log n } # error: `n` belongs to the model `M`

model M {
  var n = 0
  expect order() == 1 # error: so it cannot be in an `expect`
}

test "assigns" of M { n = 1 } # error: only an event or an `enter` assigns `n`
