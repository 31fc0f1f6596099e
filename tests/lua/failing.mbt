use http
use "../http/service.mbt"

keyword crashes() from "failing.lua"
keyword blames() from "failing.lua"
keyword calls_back() from "failing.lua"
keyword exits() from "failing.lua"
keyword waits() from "failing.lua"
keyword misnames() from "failing.lua"
keyword repeats() from "failing.lua"
query acts() -> int from "failing.lua"
query gives_text() -> int from "failing.lua"
oracle never_twice from "failing.lua"

keyword must_be(status: int) {
  get "/status?code=404"
  expect response().status == status
}

model Counter {
  var count: 0..2 = 0
  start state Only { on add when count < 2 { count += 1; pass } }
}

test "crashes" { crashes }
test "blames" { blames }
test "calls back" { calls_back }
test "acts" { log acts() }
test "exits" { exits }
test "gives text" { log gives_text() }
test "waits" { waits }
test "misnames" { misnames }
test "repeats" { repeats }
test "oracle" of Counter { add; add }
