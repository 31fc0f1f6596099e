use http
use "service.mbt"

test "5xx" { post "/status?code=500" }
test "slow" { get "/never", timeout: 50ms }
test "cut" { get "/cut" }
test "loop" { get "/loop" }
test "bomb" { get "/bomb" }
test "no request" { expect response().status == 200 }
test "line break" { get "/a", headers: { "X-Name": "a\r\nX-Evil: 1" } }
test "header name" { get "/a", headers: { "X-Evil: 1\nX-Name": "a" } }
test "method" { request "GET / HTTP/1.1\r\n", "/a" }
test "file address" { get "file:///dev/null" }
test "redirect to a file" { get "/redirect?to=file:///dev/null" }
test "two bodies" { post "/a", [1], text: "b" }
test "form" { post "/a", form: [1] }
test "upload" { post "/a", files: { a: "absent.txt" } }
