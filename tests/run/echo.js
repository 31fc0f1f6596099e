// An app that gives back all that it is sent, in as many forms as it can. Usage: node echo.js PORT
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

const escape = (plain) => plain.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const basic = (key) => Buffer.from(`ada:${key}`).toString("base64");
const forms = (key) => [key, escape(key), encodeURIComponent(key), JSON.stringify(key), basic(key)].join(" ");

createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  const body = await text(request);
  if (pathname === "/exit") {
    console.error(forms(body));
    process.exit(1);
  }
  if (pathname === "/headers") return response.end(request.headers["x-key"]);
  if (request.method === "POST") return response.writeHead(pathname === "/broken" ? 500 : 200).end(body);
  response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(`<!doctype html>
    <form><input name="key" aria-label="Key" oninput="console.log(this.value)"></form>
    <button onclick="throw new Error(document.forms[0].key.value)">Throw</button>
    <pre>${escape(forms(searchParams.get("key") ?? ""))}</pre>`);
}).listen(Number(process.argv[2]), "127.0.0.1");
