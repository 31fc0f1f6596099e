The examples with weights pass on their apps: searched suites, and a walk.

  $ mbt run "$ROOT/examples/album/album.mbt" >out 2>&1; grep 'covered\|failed' out | sed 's/ (.*//'
  nightly covered 10 of 10 transitions, 24 of 31 interactions
  4 passed, 0 failed
  $ mbt run "$ROOT/examples/shop/shop.mbt" >out 2>&1; grep 'covered\|failed' out | sed 's/ (.*//'
  quick covered 6 of 12 transitions
  nightly covered 12 of 12 transitions, 25 of 46 pairs
  soak covered 12 of 12 transitions
  5 passed, 0 failed
