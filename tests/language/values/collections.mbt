let xs = [3, 1, 2, 1]
let unique_xs: set[int] = xs
let prices = { tea: 2, "red jam": 3 }
let names: map[int, string] = { 1: "one", 2: "two" }
let key = "tea"

model Collections {
  invariant xs[0] == 3 and len(xs) == 4 and 2 in xs and xs + [9] == [3, 1, 2, 1, 9]
  invariant xs - [1] == [3, 2]
  invariant len(unique_xs) == 3 and unique_xs == [1, 2, 3] and unique_xs + [2] == unique_xs
  invariant unique_xs - [1] == [3, 2] and [0] + unique_xs == [0, 1, 2, 3]
  invariant [x * 2 for x in xs if x > 1] == [6, 4]
  invariant [x * y for x in 1..2 for y in [10, 100]] == [10, 100, 20, 200]
  invariant prices["tea"] == 2 and prices.tea == 2 and "red jam" in prices and names[2] == "two"
  invariant { key: 1 } == { "key": 1 } and { (key): 1 } == { tea: 1 }
  invariant prices + { tea: 5 } == { tea: 5, "red jam": 3 } and prices - ["tea"] == { "red jam": 3 }
  invariant [k for k in names] == [1, 2]
  invariant [1, 2.5] == [1.0, 2.5] and [[], [1]][1] == [1] and xs != []
  invariant max(unique_xs) == 3 and sum(unique_xs) == 6 and sorted(xs) == [1, 1, 2, 3]
}
