model Shop {
  start state Catalog { on add @core; on pay -> Paid }
  state Paid
}

suite a of Shop {
  cover transition # error: there is no criterion `transition`
  cover states(2) # error: `states` takes no number
  reach Payed # error: there is no state `Payed`
  lenght: 3 # error: `suite` has no setting `lenght`
  length: "3" # error: expected `int`, found `string`
  length: 4 # error: `length` is set twice
  without: [@kore, pya, Paid.add, Catalog] # error: no event of `Shop` has the tag # error: there is no event or state `pya` # error: `Paid` has no event `add` # error: every test starts in `Catalog`
}

suite b of Shop {
  maximize covered(states) + diversty # error: there is no term `diversty`
  minimize steps # error: a suite has one objective
}

suite b of Shopp {} # error: `b` is declared twice # error: there is no model `Shopp`

weights of Shop { pay: 5, pay: 2, refund: 1, add: "2" } # error: `pay` is given twice # error: there is no event or state `refund` # error: expected `real`
weights of Shop {} # error: this model has weights already

submodel Part of Shop { via: [Catalog], detours: 1 } # error: `Part` has no destination # error: a sub-model has no setting `detours`
submodel Loop of Loop { to: [Paid] } # error: `Loop` is defined in terms of itself
