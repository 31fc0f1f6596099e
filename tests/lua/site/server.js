// Serves index.html, a slow reply, and any status on request. Usage: node server.js PORT
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const page = readFileSync(new URL("index.html", import.meta.url));

createServer((request, reply) => {
  const { pathname, searchParams } = new URL(request.url, "http://host");
  if (pathname === "/slow") setTimeout(() => reply.end(), 2100);
  else if (pathname === "/absent.png") setTimeout(() => reply.writeHead(404).end(), 100);
  else if (["/", "/index.html"].includes(pathname)) reply.writeHead(200, { "content-type": "text/html" }).end(page);
  else reply.writeHead(Number(searchParams.get("code") ?? 404)).end();
}).listen(process.argv[2], "127.0.0.1");
