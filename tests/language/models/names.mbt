model M {
  start state Top {
    on a -> Left.Page
    on b -> M.Right.Deep.Only
    on c -> Right.Only
    on d -> Only
    on e -> Page # error: more than one state is called `Page`
    on f -> Left.Only # error: there is no `Only` inside `Left`
    on g -> Rihgt # error: there is no state `Rihgt`
  }
  state Left {
    start state Page
    state Other { on near -> Page }
  }
  state Right {
    start state Page
    state Deep { state Only }
  }
}
