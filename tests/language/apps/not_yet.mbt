use android # error: the `android` driver is not supported yet

crawl explore { limit: 2min } # error: `crawl` is not supported yet

# Its steps are not reported as well.
test "turns" { rotate "left" }
