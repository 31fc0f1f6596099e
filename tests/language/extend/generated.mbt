model Shop {
  var items: 0..2 = 0

  start state S1 {
    on click_1(n in 1..2) -> S2 { items = n }
    on click_2 -> S3
    on advert -> S4
  }
  state S2 {
    on pay -> S1
    on refund -> S1
  }
  state S3 {
    on pay -> S3
    on sort
  }
  state S4 { on close -> S1 }
}

test "keeps its own names" of Shop {
  click_1 1 -> S2
  pay -> S1
}
