// A stand-in for a Selenium Grid: it checks a password, gives new sessions to its two nodes in turn,
// dead or alive, and passes commands on. The nodes are real chromedrivers.
// Usage: node hub.js FOLDER. It writes its port to FOLDER/port, and what happens to FOLDER/log.
import { execFileSync, spawn } from "node:child_process";
import { appendFileSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";

const folder = process.argv[2];
const log = (line) => appendFileSync(join(folder, "log"), `${line}\n`);

async function startNode(name) {
  const env = { ...process.env, TMPDIR: folder, HOME: folder, LC_ALL: "C.UTF-8" };
  const child = spawn("chromedriver", ["--port=0"], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const node = { name, alive: true };
  child.on("exit", () => (node.alive = false));
  process.on("exit", () => node.alive && process.kill(-child.pid, "SIGKILL"));
  for await (const line of createInterface(child.stdout)) {
    const port = /successfully on port (\d+)/.exec(line)?.[1];
    if (port) return Object.assign(node, { port });
  }
}

const nodes = await Promise.all(["a", "b"].map(startNode));
const owners = new Map();
let turn = 0;

function unpack(archive) {
  const place = mkdtempSync(join(folder, "upload-"));
  writeFileSync(join(place, "zip"), archive, "base64");
  const script = "import sys, zipfile; z = zipfile.ZipFile('zip'); print(z.extract(z.namelist()[0]))";
  log("upload");
  return execFileSync("python3", ["-c", script], { cwd: place, encoding: "utf8" }).trim();
}

async function answer({ method, url, headers }, body) {
  if (headers.authorization !== `Basic ${btoa("ada:s3cret/key")}`) return [401];
  const path = url.replace(/^\/wd\/hub/, "");
  if (path.endsWith("/se/file")) return [200, unpack(JSON.parse(body).file)];
  let node = owners.get(path.split("/")[2]);
  if (path === "/session") {
    const wanted = JSON.parse(body).capabilities.alwaysMatch;
    if (wanted.browserName !== "chrome") {
      return [500, { error: "session not created", message: `no node has ${wanted.browserName} for ada:s3cret/key` }];
    }
    node = nodes[turn++ % nodes.length];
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
