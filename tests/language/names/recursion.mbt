function down(n: int) -> int = down(n - 1) # error: `down` calls itself

keyword ping() { pong }
keyword pong() { ping } # error: `ping` calls itself

let a = b + 1
let b = a + 1 # error: `a` is defined in terms of itself
