# A file is loaded once, however it is named and whoever uses it.
use "pages/login.mbt"
use "./pages/../pages/login.mbt"

let name = "ada"

test "logs in" { log_in }
