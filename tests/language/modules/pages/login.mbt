use web
use "../cycle.mbt"

let user = field("User")

keyword log_in() { type user, name }
