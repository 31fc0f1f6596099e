`mbt report` puts shards together. The service of the HTTP tests stands for an app, and `refund`
always fails on it.

  $ cp "$TESTDIR"/../http/service.mbt "$TESTDIR"/../http/server.js .
  $ cat > shop.mbt <<'END'
  > use http
  > use "service.mbt"
  > model Shop {
  >   start state Home {
  >     on browse -> Shelf { get "/a" }
  >     on help -> Help { get "/a" }
  >   }
  >   state Shelf { on buy @REQ-1 -> Done { post "/a" } }
  >   state Help { on ask @REQ-1 -> Done { post "/a" } }
  >   state Done {}
  > }
  > suite all of Shop { cover transitions }
  > test "refund" @broken for i in 1..2 { get "/status?code=404"; expect response().status == 200 }
  > END
  $ show() { node -p "const results = require('./$1/results.json'); JSON.stringify($2)"; }

Each shard covers a half, and together they cover it all.

  $ for i in 1 2; do mbt run shop.mbt --suite all --shard $i/2 --report good-$i > /dev/null 2>&1; done
  $ show good-1 'results.suites[0].coverage'
  {"transitions":{"covered":2,"total":4,"infeasible":0}}
  $ mbt report good-1 good-2 -o good
  2 passed, 0 failed in 2 runs
  Report: good/index.html
  $ show good '[results.status, results.suites[0].coverage, results.requirements]'
  ["passed",{"transitions":{"covered":4,"total":4,"infeasible":0}},[{"tag":"REQ-1","status":"passed","transitions":2,"covered":2,"passed":2,"failed":0}]]

Failures of two shards that have one cause become one.

  $ for i in 1 2; do mbt run shop.mbt --tag broken --shard $i/2 --report bad-$i > /dev/null 2>&1; done
  [1]
  $ mbt report bad-1 bad-2 -o bad
  shop.mbt:13: expected 200, but found 404 (2 tests)
  0 passed, 2 failed in 2 runs
  Report: bad/index.html
  [1]
  $ grep '<testsuite' bad/junit.xml | sed 's/ time=.*//'
  <testsuites name="mbt" tests="2" failures="2" errors="0" skipped="0"
    <testsuite name="shop.mbt" tests="2" failures="2" errors="0" skipped="0"

A shard that is missing, or that was killed while it wrote, does not pass for green.

  $ mbt report good-2 -o half
  mbt: error: the results of shop.mbt lack shard 1/2
    hint: name the folder of every shard; all must have the same `--seed`
  1 passed, 0 failed in 1 run
  Report: half/index.html
  [3]
  $ grep -c '<error' half/junit.xml
  1
  $ mkdir killed; head -c -20 good-1/journal.jsonl > killed/journal.jsonl
  $ mbt report killed good-2
  mbt: error: the run in killed/journal.jsonl did not end
    hint: mbt was killed, or is still running; the tests that it finished are here
  2 passed, 0 failed in 2 runs
  [3]

A journal that an editor or a checkout has given CRLF and a byte order mark is the same journal.

  $ mkdir saved; { printf '\357\273\277'; sed 's/$/\r/' good-1/journal.jsonl; } > saved/journal.jsonl
  $ mbt report saved good-2
  2 passed, 0 failed in 2 runs

What is not a journal is refused, and so is a shard given twice or a journal from the future.

  $ mbt report absent
  mbt: error: cannot read absent/journal.jsonl: No such file or directory
    hint: name the folders that `mbt run --report DIR` wrote
  [2]
  $ mbt report good/results.json
  mbt: error: cannot read good/results.json: it is not a journal of mbt
    hint: name the folders that `mbt run --report DIR` wrote
  [2]
  $ mbt report good-1 good-1
  mbt: error: cannot read good-1/journal.jsonl: it holds the same run as good-1/journal.jsonl
  [2]
  $ sed '1s/"version": *1/"version":2/' good-1/journal.jsonl > future.jsonl
  $ mbt report future.jsonl
  mbt: error: cannot read future.jsonl: a later release of mbt wrote it
    hint: name the folders that `mbt run --report DIR` wrote
  [2]

Nor does a test whose status is damaged go uncounted in silence.

  $ sed '/"record":"test"/s/"passed"/"FAILED"/' good-1/journal.jsonl > damaged.jsonl
  $ mbt report damaged.jsonl good-2
  mbt: error: the test "all 1" in damaged.jsonl has the unknown status "FAILED"
  1 passed, 0 failed in 2 runs
  [3]

A report never replaces a file of the user's.

  $ mkdir site; echo mine > site/index.html
  $ mbt report good-1 good-2 -o site
  mbt: error: the report would replace site/index.html, which mbt did not write
    hint: choose another folder
  [2]
  $ cat site/index.html
  mine
