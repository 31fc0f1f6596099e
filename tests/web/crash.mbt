use web

app web { serve: "site" }

test "crash" { screenshot "ready.png"; expect text("never"), timeout: 90s }
test "after it" { expect heading("Home") }
