# Exploring runs an event without its steps, yet finds a bad index among their arguments.
use web

let titles = ["a", "b"]

model M {
  var n: 0..3 = 0
  memo last = ""

  on add when n < 3 {
    let shown = css("li").count
    last = css("li").text
    type field("Title"), titles[n] # error: there is no item 2
    if shown > 9 { log titles[9] }
    n += 1
  }
}
