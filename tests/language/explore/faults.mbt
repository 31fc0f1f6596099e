# Each error is reported once, however many configurations have it.
model Counter {
  var n: 0..3 = 0
  var other: 0..9 = 0
  start state S {
    on up { n += 1 } # error: 0..3
    on spin { other = (other + 1) mod 10 }
  }
}

model Queue {
  var items: [int] = []
  var last: int = 0
  bound len(items) <= 2
  start state S {
    on push { items += [1] }
    on peek { last = items[0] } # error: 0
    on split when 4 / len(items) > 1 # error: zero
  }
}

model Entering {
  var visits: 0..1 = 0
  start state A { on go -> B }
  state B {
    enter { visits += 1 } # error: 0..1
    on back -> A
  }
}

model Domain {
  var rows: [[int]] = []
  start state S { on pick(cell in rows[0]) } # error: 0
}

model Start {
  var n: 0..3 = 2 + 2 # error: 0..3
  start state S
}
