A secret is in nothing that a run prints or writes, whichever way the app gives it back.

  $ cp "$TESTDIR/echo.js" echo.mjs
  $ export KEY='Zq7 xK&w/é"9+Vt<'
  $ cat > leaks.lua <<'END'
  > return { shout = function(text) print(text); error("bad " .. text:upper()) end }
  > END
  $ cat > leaks.mbt <<'END'
  > use web
  > use http
  > let key = secret("KEY")
  > app web { command: "node echo.mjs ${port}" }
  > app api: http { url: "http://localhost:${port}", headers: { "X-Key": url_encode(key) } }
  > keyword shout(text: string) from "leaks.lua"
  > model Form {
  >   memo seen: string = ""
  >   start state Empty {
  >     on send -> Sent { type field("Key"), key; press "Enter"; seen = url() }
  >   }
  >   state Sent { expect css("pre").text == "", timeout: 0s }
  > }
  > test "named ${key}" { log key; type field("Key"), key; click button(key), timeout: 0s }
  > test "thrown" { type field("Key"), key; click button("Throw") }
  > test "header" { with api { get "/headers"; expect response().text == "" } }
  > test "form" { with api { post "/broken", form: { key: key }, query: { key: key } } }
  > test "json" { with api { post "/body", json: { key: key }; expect response().text == "" } }
  > test "lua" { shout key }
  > test "last words" { with api { post "/exit", text: key } }
  > END
  $ mbt run leaks.mbt --report report > out 2>&1
  [1]
  $ tail -n 2 out | cut -d' ' -f1-4
  0 passed, 8 failed
  Report: report/index.html
  $ grep -E '^(FAILED|leaks)|log:' out | sed -E 's/ \([0-9]+ step.*//; s/localhost:[0-9]+/APP/; s/^leaks[^ ]* //; s/…//'
  FAILED named ***
    log: ***
  error: cannot click: button('***') is not on the page
  FAILED thrown
  error: uncaught Error: ***
  FAILED header
  error: expected "", but found "***"
  FAILED form
  error: POST http://APP/broken?key=*** answered 500
  FAILED json
  error: expected "", but found '{"key":"***"}'
  FAILED lua
    log: ***
  error: bad ***
  FAILED last words
  error: the command of `web` exited with status 1
  FAILED Form 1
  error: expected "", but found '*** *** ***
  $ ls report
  index.html
  journal.jsonl
  junit.xml
  results.json

No encoder escapes letters and digits, so a leak would show the secret's first three; or else its
base64, which `Authorization: Basic` has after a user's name.

  $ base=$(printf 'ada:%s' "$KEY" | base64 | cut -c7-14)
  $ without_pictures() { cat out report/* | sed -E 's|[A-Za-z0-9+/]{200,}||g'; }
  $ without_pictures | grep -ciF -e Zq7 -e "$base"
  0
  [1]

Nor is it in a screenshot: two secrets give the same picture, where two plain texts do not.

  $ mkdir site; cat > site/index.html <<'END'
  > <style>* { font: 16px monospace; caret-color: transparent }</style>
  > <input aria-label="Key" spellcheck="false" oninput="show(this.value)">
  > <p></p><div></div><iframe srcdoc="<p></p>"></iframe>
  > <script>
  >   const root = document.querySelector("div").attachShadow({ mode: "closed" });
  >   function show(key) {
  >     document.querySelector("p").innerHTML = `It is <b>${key.slice(0, 3)}</b>${key.slice(3)}.`;
  >     root.textContent = frames[0].document.querySelector("p").textContent = key;
  >   }
  > </script>
  > END
  $ cat > pictures.mbt <<'END'
  > use web
  > app web { serve: "site" }
  > test "pictures" {
  >   for i in 0..3 {
  >     type field("Key"), [secret("ONE"), secret("TWO"), "plain12", "plain34"][i]
  >     screenshot "${i}.png"
  >   }
  > }
  > END
  $ ONE=hunter2 TWO=swordfi mbt run pictures.mbt > out
  $ cmp 0.png 1.png
  $ cmp -s 2.png 3.png
  [1]
