use web

let token = secret("TOKEN")
query badge() -> int = int(css(".badge").text)
keyword create() -> int { return 1 }

model Shop {
  var n: 0..3 = 0
  var s = token # error: a `var` cannot depend on the app
  var xs = [0]
  memo seen = 0

  invariant seen < 3 # error: an `invariant` cannot depend on the app
  bound n < badge() # error: a `bound` cannot depend on the app

  on guarded when button("Buy") { pass } # error: a guard cannot depend on the app
  on remembered when seen > 0 { pass } # error: a guard cannot depend on the app
  on pick(item in css("li").texts) { pass } # error: the values of a parameter cannot depend
  on copy { pass; n = badge() } # error: nothing from the app can go into the `var` `n`
  on result { n = create() } # error: nothing from the app can go into
  on index { pass; xs[seen] = 1 } # error: nothing from the app can go into
  on relay {
    let a = badge()
    let b = [a + 1 for x in [1]]
    n = b[0] # error: nothing from the app can go into
  }
  on decide {
    if text("Sale") { n = 1 } # error: the app cannot decide whether `n` is assigned
    if seen > 0 { pass } else { n = 2 } # error: the app cannot decide
    for t in css("li").texts { if true { n += 1 } } # error: the app cannot decide
  }
  on fine {
    seen = badge() + n
    if text("Sale") { seen += 1 }
    n = 1
  }
}

suite s of Shop {
  reach Shop when seen == 1 # error: a destination cannot depend on the app
  length: len(token) # error: a suite cannot depend on the app
}

test "t" of Shop {
  if text("A") { fine } # error: the app cannot decide whether an event is taken
}
