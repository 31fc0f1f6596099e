  $ cp "$TESTDIR/shop.mbt" .
  $ words() { node "$TESTDIR/svg-words.js"; }

The JSON has an entry for each event, leaf state and outcome.

  $ mbt graph shop.mbt --model Shop --format json | sed 's/, "file".*}/}/'
  {
    "models": [
      {
        "name": "Shop",
        "start": "Login",
        "states": ["Login", "Catalog", "Declined", "Paid", "Help"],
        "transitions": [
          {"event": "log_in", "from": "Login", "to": "Catalog"},
          {"event": "add", "from": "Catalog", "to": "Catalog", "parameters": ["item"], "guard": "not (item in cart)", "tags": ["REQ-1"], "stays": true},
          {"event": "pay", "from": "Catalog", "to": "Paid", "guard": "len(cart) > 0", "app_decides": true},
          {"event": "pay", "from": "Catalog", "to": "Declined", "guard": "len(cart) > 0", "app_decides": true},
          {"event": "log_out", "from": "Catalog", "to": "Login"},
          {"event": "help", "from": "Catalog", "to": "Help"},
          {"event": "search", "from": "Catalog", "to": "Catalog", "stays": true},
          {"event": "retry", "from": "Declined", "to": "Catalog"},
          {"event": "log_out", "from": "Declined", "to": "Login"},
          {"event": "help", "from": "Declined", "to": "Help"},
          {"event": "search", "from": "Declined", "to": "Declined", "stays": true},
          {"event": "log_out", "from": "Paid", "to": "Login"},
          {"event": "help", "from": "Paid", "to": "Help"},
          {"event": "search", "from": "Paid", "to": "Paid", "stays": true},
          {"event": "close", "from": "Help", "to": "previous", "returns": true}
        ],
        "hierarchy": [
          {"name": "Login"},
          {"name": "Inside"},
          {"name": "Catalog", "parent": "Inside"},
          {"name": "Declined", "parent": "Inside"},
          {"name": "Paid", "parent": "Inside", "end": true},
          {"name": "Help", "modal": true}
        ]
      }
    ]
  }

A picture draws an inherited event once, on the state that declares it.

  $ mbt graph shop.mbt --format mermaid
  stateDiagram-v2
    state "Login" as s1
    state "Inside" as s2 {
      state "Catalog" as s3
      s3 : add(item) #91;not (item in cart)#93;
      state "Declined" as s4
      state "Paid" as s5
    }
    note right of s2 : search
    state "Help" as s6
    [*] --> s1
    s1 --> s3 : log_in
    s3 --> s5 : pay #91;len(cart) #62; 0#93;
    s3 --> s4 : pay #91;len(cart) #62; 0#93;
    s2 --> s1 : log_out
    s2 --> s6 : help
    s4 --> s3 : retry
    state "previous" as s6_previous
    s6 --> s6_previous : close
    s5 --> [*]
  $ mbt graph shop.mbt | grep -- '->' | sed 's/label=<.*>> */.../'
    ":start" -> "Login"
    "Login" -> "Catalog" [...]
    "Catalog" -> "Paid" [...style=dashed]
    "Catalog" -> "Declined" [...style=dashed]
    "Catalog" -> "Login" [...ltail=cluster_0_2]
    "Paid" -> "Help" [...ltail=cluster_0_2]
    "Declined" -> "Catalog" [...]
    "Help" -> "Help:previous" [...]
  $ mbt graph shop.mbt --format svg | words
  Catalog
  Declined
  Help
  Inside
  Login
  Paid
  add(item) [not (item in cart)]
  close
  help
  log_in
  log_out
  pay [len(cart) > 0]
  pay [len(cart) > 0]
  previous
  retry
  search

A sub-model is highlighted inside its model, and listed as a model of its own.

  $ mbt graph shop.mbt --model Checkout --format svg | grep 'fill="#0550ae"' | words
  Catalog
  Login
  Paid
  add(item) [not (item in cart)]
  log_in
  pay [len(cart) > 0]
  $ mbt graph shop.mbt --model Checkout --format json | grep -E '"(name|of|states)": ' | head -3
        "name": "Checkout",
        "of": "Shop",
        "states": ["Login", "Catalog", "Paid"],
  $ mbt graph shop.mbt --model Chekout
  mbt: error: there is no model `Chekout`
    hint: did you mean `Checkout`?
  [2]

Names stay text, whatever Graphviz, XML or Mermaid would make of them. Several models share one
picture, and their states do not mix.

  $ cat > odd.mbt <<'END'
  > model `A "model"` {
  >   var note: string = ""
  >   start state `<b>&amp;</b>` { on `\\N "x" \\` when note != '<script>]]>' -> `a:b;c --> d` }
  >   state `a:b;c --> d` { on `direction LR\n\u{1b}` -> Same }
  >   state Same
  > }
  > model Other { start state Same { on `%% *é*` } }
  > END
  $ mbt graph odd.mbt --format svg | words
  %% *\xc3\xa9* (esc)
  <b>&amp;</b>
  A "model"
  Other
  Same
  Same
  \N "x" \ [note != '<script>]]>']
  a:b;c --> d
  direction LR\xe2\x90\x9b (esc)
  $ mbt graph odd.mbt --format mermaid
  stateDiagram-v2
    state "A #34;model#34;" as s0_model {
      state "#60;b#62;#38;amp#59;#60;/b#62;" as s1
      state "a#58;b#59;c #45;#45;#62; d" as s2
      state "Same" as s3
      [*] --> s1
      s1 --> s2 : #92;N #34;x#34; #92; #91;note != '#60;script#62;#93;#93;#62;'#93;
      s2 --> s3 : #100;irection LR#10;#27;
    }
    state "Other" as s4_model {
      state "Same" as s5
      s5 : #37;#37; #42;\xc3\xa9#42; (esc)
      [*] --> s5
    }

Only SVG needs Graphviz.

  $ PATH=/nowhere "$BUILD/mbt" graph shop.mbt -o shop.svg
  mbt: error: `--format svg` needs Graphviz, and `dot` is not on PATH
    hint: install it to draw models (on Debian: apt install graphviz)
  [3]
  $ echo 'let alone = 1' > none.mbt && mbt graph none.mbt
  mbt: error: none.mbt has no model to draw
  [2]
