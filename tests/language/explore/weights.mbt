model Shop {
  start state Catalog {
    on add
    on pay
    on help
  }
}

weights of Shop {
  add: -1 # error: a weight cannot be negative
  pay: 0
  help: 2000000000 # error: a weight cannot be more than a billion
}
