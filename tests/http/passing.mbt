use http
use "service.mbt"

test "verbs" {
  post "/a"
  expect sent().method == "POST" and sent().headers["content-length"] == "0"
  put "/a", [1]
  expect sent().method == "PUT" and sent().body == "[1]"
  head "/a"
  expect response().status == 200 and response().text == ""
  get "/a"
  expect sent().method == "GET" and sent().body == "" and sent().headers["content-type"] == null
  patch "/a", false
  expect sent().method == "PATCH" and sent().body == "false"
  delete "/a"
  expect sent().method == "DELETE" and sent().body == ""
  options "/a"
  expect sent().method == "OPTIONS"
  request "purge", "/a"
  expect sent().method == "PURGE"
}

test "addresses" for address in ["a", "/a", "/v1/a", "/a#top"] {
  get address
  expect sent().url == "/v1/a"
}

test "text in an address stays text" {
  get "/é 100%/%2F?x=1", { q: "a&b=c #", n: [1, 2], none: null }
  expect sent().url == "/v1/%C3%A9%20100%25/%2F?x=1&n=1&n=2&q=a%26b%3Dc%20%23"
  get "/a HTTP/1.1\r\nX-Evil: 1"
  expect sent().headers["x-evil"] == null
  get "//localhost/a"
  expect sent().url == "/v1//localhost/a"
}

test "bodies" {
  post "/a", { name: "é\"", price: 0.1 }
  expect sent().body == '{"name":"é\"","price":0.1}'
  expect sent().headers["content-type"] == "application/json"
  post "/a", form: { a: "1+1", b: true }
  expect sent().body == "a=1%2B1&b=true"
  expect sent().headers["content-type"] == "application/x-www-form-urlencoded"
  post "/a", form: { "a\"\r\nb": "x" }, files: { upload: "service.mbt" }
  expect len(sent().parts) == 2 and sent().parts[0][2] == "x"
  expect sent().parts[1][1] == "service.mbt" and sent().parts[1][2] contains "use http"
  post "/a", text: "<a/>", headers: { "content-type": "text/xml" }
  expect sent().body == "<a/>" and sent().headers["content-type"] == "text/xml"
}

test "headers, cookies and connections" for round in [1, 2] {
  get "/a", headers: { "X-Empty": "" }
  let first = sent()
  expect first.headers["x-key"] == "k" and first.headers["x-empty"] == ""
  expect first.headers.cookie == null and first.headers.authorization == null
  post "/login"
  expect response().header("X-MANY") == "a, b" and response().header("none") == ""
  expect response().header("Set-Cookie") == "session=1\ntheme=dark"
  set_header "Authorization", "Bearer ${round}"
  get "/a", headers: { "x-key": "other" }
  expect sent().headers.cookie contains "session=1" and sent().headers["x-key"] == "other"
  expect sent().headers.authorization == "Bearer ${round}"
  expect sent().connection == first.connection
}

test "redirects" {
  post "/redirect?to=a", [1]
  expect sent().method == "GET" and sent().body == "" and sent().headers["x-key"] == "k"
  expect ends_with(response().url, "/v1/a")
  post "/redirect?to=a&code=307", [1]
  expect sent().method == "POST" and sent().body == "[1]"
  get "/redirect?to=a", redirects: false
  expect response().status == 302 and response().header("Location") == "a"
}

test "no header goes to another origin" {
  get "/a"
  let elsewhere = replace(response().url, "127.0.0.1", "localhost")
  get elsewhere
  expect sent().method == "GET" and sent().headers["x-key"] == null
  get "/redirect", { to: elsewhere }, headers: { "X-Own": "1" }
  expect response().url == elsewhere
  expect sent().headers["x-key"] == null and sent().headers["x-own"] == null
}

test "replies" {
  get "/gzip"
  expect response().json == [1] and response().time < 10s
  get "/latin"
  expect response().text == "café" and response().json == null
  get "/binary"
  expect len(response().text) == 3
  get "/status?code=404"
  expect response().status == 404
  get "/status?code=503"
  expect response().text == "the reason"
}

# If each `response()` were a copy, this would need 40 GB.
test "a large reply is read many times" {
  get "/list"
  expect sum([int(response().json[i].id) for i in 0..19999]) == 199990000
}
