let who = "wörld"

model Strings {
  invariant "hello ${who}!" == "hello " + who + "!"
  invariant "${1 + 1} ${[1, 2]} ${2s} ${true}" == '2 [1, 2] 2s true'
  invariant who contains "ör" and "ör" in who and not (who contains "x")
  invariant who matches '^w.r' and not (who matches '\d')
  invariant "a" < "b" and len(who) == 5
}
