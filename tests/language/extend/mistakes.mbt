model M {
  start state A { on go -> B; on leave -> C }
  state B { on back -> A }
  state C
}

extend model N {} # error: there is no model `N`
extend state A {} # error: there is no model `A`

extend model M {
  remove A.og # error: `A` has no state or event `og`
  join A into A # error: cannot be joined into itself
  join Z into A # error: there is no state `Z`
  remove C
  remove C # error: `C` has been removed
}

extend state M.B {
  override on forth -> A # error: `B` has no event `forth`
}

test "the removed" of M { leave } # error: there is no event `leave`

extend model M { rename A to B } # error: `B` is declared twice
