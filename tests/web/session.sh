# shellcheck shell=sh
# What the cram sessions of this folder share. They work in a copy of it.
cp -R "$TESTDIR"/*.mbt "$TESTDIR/site" .
cp "$TESTDIR/server.js" "$TESTDIR/hub.js" .
echo '{"type": "module"}' >package.json
mkdir temporary

# Prints the last run's output, without what varies and without the quoted source.
show() {
  sed -E 's/ \([0-9]+ steps?, [0-9.]+ s\)//; s/127.0.0.1:[0-9]+/HOST/g' out |
    sed -E '/^The failures have/,/^$/d; /^$|^ +[0-9]* \||^  steps:|^ +[0-9]+  /d'
}

run() {
  TMPDIR=$PWD/temporary mbt run --no-shrink "$@" >out 2>&1
  status=$?
  show
  return $status
}

await() {
  for _ in $(seq 1800); do
    eval "$1" && return
    sleep 0.05
  done
  echo "never: $1"
}

descendants() {
  for child in $(pgrep -P "$1"); do
    echo "$child"
    descendants "$child"
  done
}

# Runs the tests that are tagged @kill. Once the second is under way, it kills whichever of the given
# nodes has the browser, and all that the node started.
run_and_kill_a_node() {
  run grid.mbt --tag kill --jobs 1 --report report >shown &
  running=$!
  await 'test -f ready.png'
  for node; do
    family=$({ echo "$node" && descendants "$node"; } | xargs)
    if ps -o args= -p "$family" | grep -q type=renderer; then
      echo "$family" | xargs kill -KILL 2>/dev/null
    fi
  done
  wait $running
  status=$?
  cat shown
  node -p 'require("./report/results.json").tests.map((test) => test.status).join()'
  return $status
}
