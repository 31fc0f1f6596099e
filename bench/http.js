// Requests per second through `mbt run` and through Playwright's request API: the same requests, one
// at a time on a kept connection, and the same checks of each reply.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { request } from "playwright-core";
import { compare, mbt, measure, root, scratch, time } from "./lib/measure.js";

/** @typedef {import("playwright-core").APIRequestContext} Client */
/** @typedef {{requests: number, script: string, peer: (client: Client) => Promise<void>}} Round */

/** @type {Round} */
const LIFE = {
  requests: 4,
  script: `
    post "/books", { title: "Emma", lent: false }
    expect response().status == 201
    let id = response().json.id
    patch "/books/\${id}", { lent: true }
    expect response().status == 200
    get "/books/\${id}"
    expect response().json == { id: id, title: "Emma", lent: true }
    delete "/books/\${id}"
    expect response().status == 200`,
  async peer(client) {
    const made = await client.post("/books", { data: { title: "Emma", lent: false } });
    assert.equal(made.status(), 201);
    const { id } = await made.json();
    assert.equal((await client.patch(`/books/${id}`, { data: { lent: true } })).status(), 200);
    assert.deepEqual(await (await client.get(`/books/${id}`)).json(), { id, title: "Emma", lent: true });
    assert.equal((await client.delete(`/books/${id}`)).status(), 200);
  },
};

/** @type {(count: number) => Round} */
const listOf = (count) => ({
  requests: 1,
  script: `
    get "/list/${count}"
    expect response().status == 200
    expect len(response().json) == ${count} and response().json[7].title == "Book 7"`,
  async peer(client) {
    const reply = await client.get(`/list/${count}`);
    assert.equal(reply.status(), 200);
    const books = await reply.json();
    assert.ok(books.length === count && books[7].title === "Book 7");
  },
});

/**
 * @param {(port: string) => string[]} command What Node.js is to run.
 * @returns {Promise<{url: string} & Disposable>}
 */
async function start(command) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (probe.address());
  await once(probe.close(), "close");
  const child = spawn(process.execPath, command(`${port}`), { cwd: root, stdio: "inherit" });
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/books`).catch(() => assert.equal(child.exitCode, null)))) await setTimeout(50);
  return { url, [Symbol.dispose]: () => void child.kill() };
}

/**
 * The best of three turns each. mbt's time includes starting the program, and Playwright's does not.
 * @param {string} name
 * @param {string} url
 * @param {Round} round
 * @param {number} rounds
 * @returns {Promise<import("./lib/measure.js").Comparison>}
 */
async function race(name, url, { requests, script, peer }, rounds) {
  const text = `use http\napp api: http { url: "${url}" }\ntest "all" { for i in 1..${rounds} {${script}\n} }\n`;
  writeFileSync(join(scratch, "http.mbt"), text);
  let [ours, theirs] = [Infinity, Infinity];
  for (let turn = 0; turn < 3; turn++) {
    await using client = await request.newContext({ baseURL: url });
    const seconds = await time(async () => {
      for (let i = 0; i < rounds; i++) await peer(client);
    });
    theirs = Math.min(theirs, seconds);
    ours = Math.min(ours, measure([mbt, "run", "http.mbt"], { runs: 1 }).seconds);
  }
  const total = requests * rounds;
  return { name, unit: "requests/s", ours: total / ours, peer: "Playwright", theirs: total / theirs, target: 2 };
}

using plain = await start((port) => ["bench/http/server.js", port]);
using real = await start((port) => ["node_modules/.bin/json-server", "examples/rest/db.cjs", "--quiet", "--host", "127.0.0.1", "--port", port]);
compare("HTTP on loopback", [
  await race("create, change, read, delete", plain.url, LIFE, 1000),
  await race("the same on json-server", real.url, LIFE, 250),
  await race("a list of 100 (9 kB)", plain.url, listOf(100), 2000),
  await race("a list of 10,000 (1 MB)", plain.url, listOf(10_000), 60),
]);
