use wbe # error: the standard library has no `wbe`
use "pages/nowhere.mbt" # error: cannot read
use "pages" # error: cannot read
