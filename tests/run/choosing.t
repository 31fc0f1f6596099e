What the options of `mbt run` choose. These tests need no app.

  $ run() { mbt run "$@" > out 2>&1; status=$?; sed -E 's/ \(.* s\)$//' out; return $status; }
  $ cat > own.mbt <<'END'
  > let word = "tea"
  > test "first" @quick { log word }
  > test "second" @quick @REQ-1 { pass }
  > test "row" for n in 1..2 { expect n < 3 }
  > END
  $ run own.mbt --test first --set word=jam
  passed first
    log: jam
  1 passed, 0 failed
  $ run own.mbt --tag @REQ-1
  passed second
  1 passed, 0 failed
  $ run own.mbt --test 'row' --test 's*'
  passed second
  passed row
  passed row
  3 passed, 0 failed
  $ run own.mbt --shard 2/3
  passed second
  1 passed, 0 failed
  $ run own.mbt --test 'row (row 2)' -o results.txt; sed 's/ (1 step.*//' results.txt
  passed row (row 2)
  1 passed, 0 failed

A name that chooses nothing is an error, so that a CI job cannot pass by running no test.

  $ run own.mbt --test frist
  mbt: error: there is no test `frist`
    hint: did you mean `first`?
  [2]
  $ run own.mbt --tag slow
  mbt: error: there is no tag `slow`
    hint: use `quick` or `REQ-1`
  [2]
  $ run own.mbt --test row --tag quick
  mbt: error: no test fits all of the options
  [2]
  $ run own.mbt --shard 4/3
  mbt: error: `--shard` takes I/N, with I from 1 to N, not `4/3`
    hint: the second of four is `--shard 2/4`
  [2]
  $ echo 'model M { start state S { on go } }' > abstract.mbt; run abstract.mbt
  mbt: error: abstract.mbt has no `app` to run `M` on
    hint: add one, such as `app web { serve: "site" }`; or see the tests with `mbt plan`
  [2]
  $ echo > empty.mbt; run empty.mbt
  mbt: error: empty.mbt has no model and no test to run
  [2]
  $ echo 'let key = secret("NO_SUCH_SECRET"); test "t" { log key }' > secret.mbt; run secret.mbt
  secret.mbt:1:11: error: the secret NO_SUCH_SECRET is not set
     1 | let key = secret("NO_SUCH_SECRET"); test "t" { log key }
       |           ^^^^^^^^^^^^^^^^^^^^^^^^
    hint: `secret` reads the environment variable of that name
  [2]

`--watch` runs again after each change, even one that breaks the script.

  $ await() { for _ in $(seq 1200); do grep -q "$1" out && return; sleep 0.05; done; echo "never: $1"; }
  $ mbt run own.mbt --test first --watch > out 2>&1 & mbt=$!
  $ await Watching; sed -i 's/"tea"/tea/' own.mbt
  $ await error; sed -i 's/= tea/= "milk"/' own.mbt
  $ await 'log: milk'; kill -INT $mbt; wait $mbt
  [130]
  $ grep -E 'log:|changed' out
    log: tea
  own.mbt has changed.
  own.mbt has changed.
    log: milk

With a `command`, any file counts; but not what the app itself writes.

  $ mkdir service; cp "$TESTDIR/server.js" service/server.mjs
  $ cat > service/api.mbt <<'END'
  > use http
  > app api: http { command: "date > started; exec node server.mjs ${port}" }
  > test "counts" { get "/", redirects: false; expect response().text contains "Count 0" }
  > END
  $ mbt run service/api.mbt --watch > out 2>&1 & mbt=$!
  $ await Watching; sed 's/count = 0/count = 7/' service/server.mjs > changed; mv changed service/server.mjs
  $ await FAILED; kill -INT $mbt; wait $mbt
  [130]
  $ grep changed out
  service/server.mjs has changed.

A step is shown without the arguments that have their default.

  $ grep ' get ' out | grep -v '|'
      1  get "/", redirects: false

In a browser: `--suite` takes along the written tests that it relies on, `--app` runs all on each
app, and `--jobs` shares out the tests.

  $ mkdir one two; echo '<button>Go</button>' | tee one/index.html > two/page.html
  $ cat > apps.mbt <<'END'
  > use web
  > app one: web { serve: "one" }
  > app two: web { serve: "two", url: "page.html" }
  > model M { start state S { on go { click button("Go") }; on stay { pass } } }
  > suite all of M { cover transitions }
  > suite other of M { cover states }
  > test "goes" of M { go }
  > test "unrelated" { fail }
  > END
  $ run apps.mbt --suite all --app two,one --jobs 2 | sort
  4 passed, 0 failed
  all on one covered 2 of 2 transitions
  all on two covered 2 of 2 transitions
  passed all 1 on one
  passed all 1 on two
  passed goes on one
  passed goes on two
  suite all on one: 1 test, 1 step, beside 1 written test
  suite all on two: 1 test, 1 step, beside 1 written test
