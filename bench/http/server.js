// A service that does as little as it can, so that the client's share of a request shows.
// Usage: node server.js PORT
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** @type {(length: number) => string} */
const listOf = (length) =>
  JSON.stringify(Array.from({ length }, (_, id) => ({ id, title: `Book ${id}`, price: id / 4, lent: id % 3 === 0, tags: ["novel", "classic"], author: "Brontë" })));

/** @type {Map<string, string>} */
const lists = new Map();
let book = { id: 0 };

createServer(async (request, reply) => {
  const [, kind, number] = String(request.url).split("/");
  if (request.method === "POST") book = { ...JSON.parse(await text(request)), id: book.id + 1 };
  if (request.method === "PATCH") Object.assign(book, JSON.parse(await text(request)));
  reply.statusCode = request.method === "POST" ? 201 : 200;
  reply.setHeader("content-type", "application/json");
  reply.end(kind === "list" ? lists.getOrInsertComputed(number, () => listOf(Number(number))) : JSON.stringify(book));
}).listen(Number(process.argv[2]), "127.0.0.1");
