// Serves site/ on the port that it is given, and on a second one for frames of another origin.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const types = { ".html": "text/html; charset=utf-8", ".js": "text/javascript" };

// `?after=MS` delays any reply, and `?status=N` sets its status.
async function respond(request, response) {
  const { pathname, searchParams } = new URL(request.url, "http://localhost");
  if (pathname === "/poll") return;
  await sleep(Number(searchParams.get("after")));
  const status = Number(searchParams.get("status") ?? 200);
  if (pathname === "/data") return response.writeHead(status).end("data");
  if (pathname === "/download")
    return response.writeHead(200, { "content-disposition": "attachment" }).end("data");
  const file = join(import.meta.dirname, "site", pathname === "/" ? "index.html" : pathname);
  const text = await readFile(file, "utf8").catch(() => null);
  if (text === null) return response.writeHead(404).end("not found");
  response.writeHead(status, { "content-type": types[extname(file)] });
  response.end(text.replaceAll("OTHER_PORT", other.address().port));
}

const other = createServer(respond).listen(0, "127.0.0.1", () => {
  createServer(respond).listen(Number(process.argv[2]), "127.0.0.1");
});
