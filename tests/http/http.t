  $ cp "$TESTDIR"/*.mbt "$TESTDIR/server.js" .
  $ steady() { sed -E "s/, [0-9.]+ s\)/)/; s/127.0.0.1:[0-9]+/HOST/g; s|$PWD/||"; }

What the steps send, as a real server sees it.

  $ mbt run passing.mbt | tail -n 1 | steady
  13 passed, 0 failed (88 steps)

A request that cannot be made, or that gets no whole reply, fails its test and says why.

  $ mbt run failing.mbt --no-shrink | grep -a ': error: ' | steady | sort -t : -k 2n
  failing.mbt:4:14: error: POST http://HOST/v1/status?code=500 answered 500
  failing.mbt:5:15: error: GET http://HOST/v1/never: the reply did not come in time
  failing.mbt:6:14: error: GET http://HOST/v1/cut: transfer closed with 8 bytes remaining to read
  failing.mbt:7:15: error: GET http://HOST/v1/loop: it redirects more than 20 times
  failing.mbt:8:15: error: GET http://HOST/v1/bomb: the reply is larger than 64 MiB
  failing.mbt:9:28: error: there is no response: this test has sent no request yet
  failing.mbt:10:21: error: GET http://HOST/v1/a: the header X-Name holds a line break or another control character
  failing.mbt:11:22: error: GET http://HOST/v1/a: "X-Evil: 1\nX-Name" is not the name of a header
  failing.mbt:12:17: error: GET / HTTP/1.1<U+000D>
  failing.mbt:13:23: error: GET file:///dev/null: that is not an http:// or https:// address
  failing.mbt:14:29: error: GET http://HOST/v1/redirect?to=file:///dev/null: it redirects to file:///dev/null, and that is not an http:// or https:// address
  failing.mbt:15:21: error: POST http://HOST/v1/a: a request has one body: `json`, or `text`, or `form` and `files`
  failing.mbt:16:15: error: POST http://HOST/v1/a: `form` must be a map, but it is [1]
  failing.mbt:17:17: error: POST http://HOST/v1/a: there is no file absent.txt

The example passes on the real json-server.

  $ mbt run "$ROOT/examples/rest/books.mbt" | tail -n 2 | steady
  smoke covered 10 of 10 transitions by lent
  1 passed, 0 failed (12 steps)

A secret is in no output, whether it went in a header, an address, a form or Basic authentication.
The server sends each of them back.

  $ cat > secret.mbt <<'END'
  > use "service.mbt"
  > use http
  > test "leaks" {
  >   let key = secret("KEY")
  >   set_header "Authorization", "Basic " + base64("ada:" + key)
  >   post "/a/${key}", form: { key: key }, query: { key: key }, headers: { "X-Key": key }
  >   log sent()
  >   expect sent() == null
  > }
  > END
  $ KEY='open sesame&"wide"' mbt run secret.mbt --report report > out 2>&1
  [1]
  $ grep 'log: ' out | grep -o '\*\*\*' | wc -l
  5
  $ grep -l -i -e sesame -e "$(printf 'ada:open sesame' | base64 | cut -c 9-)" out report/*
  [1]
