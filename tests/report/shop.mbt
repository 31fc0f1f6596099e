# A run with all that a report can show. Every name and text in it would be markup if it could.
use web

app web { serve: "site", timeout: 1s }

let markup = "</script><img src=x onerror=alert(1)>]]>&amp;<!--"

model `<b>Shop</b>` {
  var note: string = ""

  start state Shelf {
    on add @REQ-1 { click button("Add"); note = markup }
    on pay when note != "" @REQ-2 -> `<i>Paid</i>` { click button("Pay") }
  }
  state `<i>Paid</i>` {
    expect id("out").text == "Paid"
    on `<u>leave</u>` @REQ-10 -> Shelf { reload }
  }
}

suite smoke of `<b>Shop</b>` { cover transitions }

test "</script><img src=x onerror=alert(1)>]]>&amp;<!--\"\u{1}" @REQ-1 { log markup }
