# How long lines break. It is parsed, never compiled.

let names = [
  "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda",
  "mu", "nu", "xi",
]

let reader = Reader(
  name: "Ada Lovelace",
  email: "ada@example.org",
  role: "administrator",
  active: true,
)

let overdue = [
  title_of(loan)
  for loan in loans_of_every_reader
  if is_overdue(loan) and loan.days > 3
]

let notice =
    "The following books are overdue: " + list_of_titles + ". Please bring them back by " + last_day

function fine(days: int, child: bool) -> int =
    if days > 100 then days * 2 + postage_and_handling else if child then days else days * 4

keyword register(
  first_name: string,
  last_name: string,
  email_address: string,
  card: Card = adult,
) from driver

keyword remove {
  click css("#loans li:not(.returned)").having(text("The Analytical Engine")).find(button("Delete"))
}

keyword search {
  type field("Which title, author or subject are you looking for?"),
      "Notes on the Analytical Engine"
}

oracle counted {
  expect css("#loans li:not(.returned) input[type=checkbox]").count ==
      borrowed + reserved + ordered_from_elsewhere
}

model Desk {
  on borrow when has_valid_card(reader)
      and len(loans) < limit_for(reader)
      and not has_fines(reader)
      and is_open -> Borrowed | Refused {
    pass
  }
}
