use http
use "../http/service.mbt"

enum Item { tea, jam }
record Order { item: Item, count: int }

function price(item: Item, count: int) -> int from "routines.lua"
keyword order(item: Item, count: int = 2) -> Order from "routines.lua"
keyword own_requests() from "routines.lua"
query finished() -> bool from "routines.lua"
oracle counts_add_up from "routines.lua"

model Shop {
  var total = 0
  memo note = "x"

  start state Open {
    on add(count in 1..2) when price(jam, total + count) <= 15 {
      order jam, count
      total += count
    }
  }
}

suite all of Shop { cover transitions by total }

test "results" {
  let placed = order(tea)
  expect placed == Order(item: tea, count: 2)
  expect finished()
}

test "cookies last for one call" for round in [1, 2] { own_requests }
