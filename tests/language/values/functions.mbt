# Declarations may come in any order.
let answer = double(half)
let half = 21

function double(n: int) = n * 2

function sign(n: int) -> int {
  if n < 0 {
    return -1
  } else if n == 0 {
    return 0
  }
  return 1
}

function first_even(xs: [int], otherwise: int = half) -> int {
  for x in xs {
    let rest = x mod 2
    if rest == 0 { return x }
  }
  return otherwise
}

# Inside itself, the name is still the library's.
function abs(n: int) -> int = abs(n) + 1

model Functions {
  invariant answer == 42 and [sign(n) for n in -1..1] == [-1, 0, 1]
  invariant first_even([1, 4, 6]) == 4
      and first_even([]) == 21
      and first_even([1], otherwise: 0) == 0
  invariant abs(-1) == 2 and abs(-1.5) == 1.5
}
