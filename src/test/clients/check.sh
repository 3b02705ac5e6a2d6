#!/bin/sh
# Runs the official TypeScript clients, the MCP conformance scenarios and the official host of MCP Apps
# against the built server.
# It needs Node 22, Chromium, and target/db2i-mcp from a build.
set -eu
root=$(cd "$(dirname "$0")/../../.." && pwd)
mkdir -p "$root/target/clients"
cd "$root/target/clients"
cp "$root"/src/test/clients/*.js* .

free_port() {
  node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })'
}

await_ready() {
  until grep -q ' is ready' "$1"; do
    kill -0 $server || { cat "$1"; exit 1; }
    sleep 0.2
  done
}

port=$(free_port)
export SERVER_COMMAND="$root/target/db2i-mcp/bin/db2i-mcp" SERVER_URL="http://localhost:$port"
export JAVA_OPTS="@$root/src/test/quick-start.options"
export SERVER_TOOLS="$PWD/tools"
mkdir -p "$SERVER_TOOLS"
echo 'sources: {demo: {host: demo, user: none, password: none}}' >"$SERVER_TOOLS/tools.yaml"
MCP_HTTP_PORT=$port MCP_VOCABULARY=both "$SERVER_COMMAND" --builtin-tools --execute-sql --tools "$SERVER_TOOLS" 2>server.log &
server=$!
trap 'kill $server; wait $server || true' EXIT
npm install --silent --no-package-lock --no-audit --no-fund
await_ready server.log

conformance() {
  # The other scenarios need fixture tools, logging or sessions.
  for scenario in server-initialize ping tools-list resources-list prompts-list dns-rebinding-protection server-sse-multiple-streams; do
    node_modules/.bin/conformance server --url "$SERVER_URL/mcp" --scenario $scenario >conformance.log 2>&1 ||
      { cat conformance.log; return 1; }
    echo "conformance $scenario: $(grep -i passed conformance.log | tail -n 1)"
  done
}

conformance >scenarios.log &
scenarios=$!
status=0
node --test --test-concurrency=2 clients.test.js view.test.js || status=1
wait $scenarios || status=1
cat scenarios.log

kill $server
wait $server || true
port=$(free_port)
MCP_HTTP_PORT=$port MCP_AUTH_MODE=required MCP_OAUTH_ENABLED=true "$SERVER_COMMAND" 2>sign-in.log &
server=$!
await_ready sign-in.log
SIGN_IN_URL="http://localhost:$port" node --test sign-in.test.js || status=1
exit $status
