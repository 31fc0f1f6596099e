// A service that tells what it was sent, and misbehaves on request.
// Usage: node server.js PORT [KEY CERTIFICATE]
import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";

const [port, key, certificate] = process.argv.slice(2);
let polls = 0;

const routes = {
  status: (reply, query) => reply.writeHead(Number(query.get("code"))).end("the reason"),
  redirect: (reply, query) => reply.writeHead(Number(query.get("code") ?? 302), { location: query.get("to") }).end(),
  loop: (reply) => reply.writeHead(302, { location: "loop" }).end(),
  login: (reply) => reply.writeHead(204, { "set-cookie": ["session=1", "theme=dark"], "X-Many": ["a", "b"] }).end(),
  gzip: (reply) => reply.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync("\uFEFF[1]")),
  bomb: (reply) => reply.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(65 << 20), { level: 1 })),
  latin: (reply) => reply.writeHead(200, { "content-type": 'text/plain; Charset="ISO-8859-1"' }).end(Buffer.from("café", "latin1")),
  binary: (reply) => reply.end(Buffer.from([0x61, 0, 0xff])),
  list: (reply) => reply.end(JSON.stringify(Array.from({ length: 20_000 }, (_, id) => ({ id })))),
  job: (reply) => reply.end(JSON.stringify({ done: ++polls % 3 === 0 })),
  cut: (reply) => reply.writeHead(200, { "content-length": 9 }).write("x", () => reply.destroy()),
  never() {},
};

async function answer(request, reply) {
  const body = await buffer(request);
  const { pathname, searchParams } = new URL(request.url, "http://host");
  const route = routes[pathname.split("/").at(-1)];
  if (route) return route(reply, searchParams);
  const { method, url, headers } = request;
  const multipart = headers["content-type"]?.startsWith("multipart/");
  const form = multipart ? await new Response(body, { headers }).formData() : [];
  const parts = await Array.fromAsync(form, async ([name, part]) => [name, part.name ?? null, (await part.text?.()) ?? part]);
  reply.setHeader("content-type", "application/json");
  reply.end(JSON.stringify({ method, url, headers, body: String(body), parts, connection: request.socket.remotePort }));
}

const server = key ? https.createServer({ key: readFileSync(key), cert: readFileSync(certificate) }) : http.createServer();
server.on("request", answer).listen(port, "127.0.0.1");
