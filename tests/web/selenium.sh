# shellcheck shell=sh
# Starts a Selenium hub and two nodes on loopback, for as long as the shell lasts. Sets $GRID and $nodes.
free_port() {
  node -e 'const server = net.createServer().listen(0, "127.0.0.1", () => {
    console.log(String(server.address().port));
    server.close();
  })'
}

selenium() {
  log=$1
  shift
  TMPDIR=$PWD/temporary HOME=$PWD/temporary LC_ALL=C.UTF-8 SE_OFFLINE=true \
    java -XX:TieredStopAtLevel=1 -jar "$SELENIUM_JAR" "$@" >"$log.log" 2>&1 &
}

port=$(free_port)
nodes=
# shellcheck disable=SC2046
trap 'kill -KILL $(descendants $$) 2>/dev/null' EXIT
if java -jar "$SELENIUM_JAR" --version 2>&1 | grep -q 'version: 3\.'; then
  GRID=http://127.0.0.1:$port/wd/hub
  selenium hub -role hub -host 127.0.0.1 -port "$port"
  await 'grep -qs "is up and running" hub.log'
  for name in a b; do
    selenium "node-$name" -role node -host 127.0.0.1 -port "$(free_port)" -hub "$GRID" \
      -browser browserName=chrome,maxInstances=1
    nodes="$nodes $!"
  done
else
  GRID=http://127.0.0.1:$port
  bus="--publish-events tcp://127.0.0.1:$(free_port) --subscribe-events tcp://127.0.0.1:$(free_port)"
  # shellcheck disable=SC2086
  selenium hub hub --host 127.0.0.1 --port "$port" $bus
  for name in a b; do
    # shellcheck disable=SC2086
    selenium "node-$name" node --host 127.0.0.1 --port "$(free_port)" $bus --grid-url "$GRID" \
      --max-sessions 1 --driver-implementation chrome
    nodes="$nodes $!"
  done
fi
export GRID
# shellcheck disable=SC2016
await 'test "$(grep -cE "Registered a node|Added node" hub.log)" = 2'
