use web

enum Role { guest, admin }
record User { name: string, role: Role }

let a: int = "one" # error: expected `int`, found `string`
let b = 1 + "one" # error: `+` does not apply to `int` and `string`
let c = [1, "two"] # error: this is `string`, but the items before it are `int`
let d = if 1 then 2 else 3 # error: expected `bool`, found `int`
let e = if true then 2 else "3" # error: expected `int`, found `string`
let f = a[0] # error: `int` has no items
let g = User("ada", guest).nmae # error: `User` has no `.nmae`
let h = Role.root # error: `Role` has no `root`
let i = true < false # error: `<` does not apply to `bool` and `bool`
let j = 1 in 5 # error: expected text, a list, a set or a map
let k = "a" matches "(" # error: not a regular expression
let l = { a: 1, a: 2 } # error: the key `a` is given twice
let m = [x for x in 3] # error: expected a list, a set or a map
let n = 1.5 mod 2 # error: `mod` does not apply
let o = -"a" # error: expected `int`, found `string`
let p = 1s + 1 # error: `+` does not apply to `duration` and `int`
let q: [int] = ["a", 1] # error: expected `int`, found `string`

# What is wrong once is not reported again.
let r = b + c[0] + g.x + len(h)

test "widgets" {
  expect heading("A") == "A" # error: expected `string`, found `widget`
  expect heading("A") contains "A" # error: expected text, a list, a set or a map
  click "Save" # error: expected `widget`, found `string`
  expect css("li").length == 1 # error: `widget` has no `.length`
  expect text("A"), timeout: 5 # error: expected `duration`, found `int`
  expect text("A"), stay: 5s # error: `expect` takes no `stay`
}
