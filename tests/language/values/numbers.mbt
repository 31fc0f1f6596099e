model Numbers {
  invariant 1 + 2 * 3 == 7 and (1 + 2) * 3 == 9 and 2 - 3 - 4 == -5
  invariant 7 / 2 == 3 and -7 / 2 == -4 and -1 mod 3 == 2
  invariant 7 / 2.0 == 3.5 and 1 == 1.0 and 0.5 < 1 and -0.5 * 2 == -1
  invariant 3 > 2 and 3 >= 3 and not (3 < 3) and 2 != 3
  invariant 1s + 500ms == 1.5s and 2 * 1min == 120s and 1h / 2 == 30min and 2s * 2 > 3s
  invariant 5 in 1..1000000000000 and not (0 in 1..3) and 1..3 == [1, 2, 3]
  invariant (if 1 < 2 then 1 else 2.5) == 1.0
  invariant 1 + 1 == 3 # error: invariant
}
