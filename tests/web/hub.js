// A stand-in for a Selenium Grid: it checks a password, gives each new session to the node that has
// the fewest, and passes commands on. Its two nodes are real chromedrivers.
// Usage: node hub.js FOLDER. It writes its port to FOLDER/port, and what happens to FOLDER/log.
// A request for /kill, which a test's page can make, kills the node of the newest session.
import { execFileSync, spawn } from "node:child_process";
import { appendFileSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const folder = process.argv[2];
const log = (line) => appendFileSync(join(folder, "log"), `${line}\n`);

async function startNode(name) {
  const env = { ...process.env, TMPDIR: folder, HOME: folder };
  const child = spawn("chromedriver", ["--port=0"], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const node = { name, sessions: 0, alive: true };
  node.kill = () => {
    if (node.alive) process.kill(-child.pid, "SIGKILL");
    node.alive = false;
  };
  process.on("exit", node.kill);
  for await (const line of createInterface(child.stdout)) {
    const port = /successfully on port (\d+)/.exec(line)?.[1];
    if (port) return Object.assign(node, { port });
  }
}

const nodes = await Promise.all(["a", "b"].map(startNode));
const owners = new Map();

function unpack(archive) {
  const place = mkdtempSync(join(folder, "upload-"));
  writeFileSync(join(place, "zip"), archive, "base64");
  const script = "import sys, zipfile; z = zipfile.ZipFile('zip'); print(z.extract(z.namelist()[0]))";
  log("upload");
  return execFileSync("python3", ["-c", script], { cwd: place, encoding: "utf8" }).trim();
}

async function answer({ method, url, headers }, body) {
  if (url === "/kill") return [200, [...owners.values()].at(-1).kill()];
  if (headers.authorization !== `Basic ${btoa("ada:s3cret/key")}`) return [401];
  const path = url.replace(/^\/wd\/hub/, "");
  if (path.endsWith("/se/file")) return [200, unpack(JSON.parse(body).file)];
  let node = owners.get(path.split("/")[2]);
  if (path === "/session") {
    const request = JSON.parse(body);
    const wanted = request.capabilities.alwaysMatch;
    if (wanted.browserName !== "chrome") {
      return [500, { error: "session not created", message: `no node has ${wanted.browserName} for ada:s3cret/key` }];
    }
    if (process.getuid() === 0) wanted["goog:chromeOptions"].args.push("--no-sandbox");
    body = JSON.stringify(request);
    node = nodes.filter(({ alive }) => alive).toSorted((a, b) => a.sessions - b.sessions)[0];
    node.sessions++;
    log(`open ${node.name} ${wanted["cloud:options"]?.build}`);
  } else if (method === "DELETE" && path.split("/").length === 3) {
    log(`close ${node.name}`);
  }
  const reply = await fetch(`http://127.0.0.1:${node.port}${path}`, { method, body: body || undefined });
  const { value } = await reply.json();
  if (path === "/session") owners.set(value.sessionId, node);
  return [reply.status, value];
}

const server = createServer(async (request, response) => {
  const failure = [500, { error: "unknown error", message: "the node does not answer" }];
  const [status, value] = await answer(request, await text(request)).catch(() => failure);
  response.writeHead(status).end(status === 401 ? "" : JSON.stringify({ value: value ?? null }));
}).listen(0, "127.0.0.1", () => {
  writeFileSync(join(folder, "new"), String(server.address().port));
  renameSync(join(folder, "new"), join(folder, "port"));
});
process.on("SIGTERM", () => process.exit());
