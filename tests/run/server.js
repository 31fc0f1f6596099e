// An app that keeps a count on the server, and can be made to fail. Usage: node server.js PORT
import { createServer } from "node:http";

let count = 0;
const page = () => `<!doctype html><h1>Count ${count}</h1>
  <a href="/add">Add</a> <a href="/exit">Exit</a>
  <button onclick="fetch('/broken')">Fetch</button> <button onclick="null.length">Throw</button>`;

createServer((request, response) => {
  if (request.url === "/add") count++;
  if (request.url === "/clear") count = 0;
  if (request.url === "/exit") {
    console.log("out of luck");
    process.exit(7);
  }
  response.writeHead(request.url === "/broken" ? 500 : 200, { "Content-Type": "text/html" }).end(page());
}).listen(Number(process.argv[2]), "127.0.0.1", function () {
  console.log(this.address().port);
});
