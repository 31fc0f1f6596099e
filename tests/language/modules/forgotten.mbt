test "needs a driver" { click button("OK") } # error: there is no step `click` # error: there is no function `button`
keyword own(target: widget) from driver # error: expected the name of a Lua file
