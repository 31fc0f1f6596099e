// The report of real runs, opened in a real browser.
/* global document, getComputedStyle, DOMParser */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const MARKUP = "</script><img src=x onerror=alert(1)>]]>&amp;<!--";
const folder = mkdtempSync(join(process.env.SCRATCH, "report-"));
cpSync(import.meta.dirname, folder, { recursive: true });

const find = "for name in chromium-headless-shell chromium chromium-browser google-chrome; do command -v $name && break; done";
const browser = await chromium.launch({ executablePath: execFileSync("sh", ["-c", find], { encoding: "utf8" }).trim() });
after(() => browser.close());

function mbt(status, ...words) {
  const child = spawnSync("mbt", words, { cwd: folder, encoding: "utf8", maxBuffer: 2 ** 28 });
  assert.equal(child.status, status, child.stdout + child.stderr);
}

// The test fails if the page asks for anything, logs an error or runs a script of the user's.
async function open(context, report, options) {
  const page = await browser.newPage({ offline: true, ...options });
  const address = pathToFileURL(join(folder, report, "index.html")).href;
  const faults = [];
  page.on("request", (request) => request.url() !== address && !request.url().startsWith("data:") && faults.push(request.url()));
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("dialog", (dialog) => faults.push("a dialog") && dialog.dismiss());
  context.after(() => assert.deepEqual(faults, []));
  await page.goto(address);
  return page;
}

const rowsOf = (table) => table.locator("tbody tr").evaluateAll((rows) => rows.map((row) => Array.from(row.cells, (cell) => cell.textContent)));

mbt(1, "run", "shop.mbt", "--report", "shop");

test("a failure has its steps, each with its screen, variables, console and requests", async (context) => {
  const page = await open(context, "shop");
  const card = page.locator("#cause-1");
  assert.deepEqual(await card.locator(".step code").allTextContents(), ["(start)", "add", "pay"]);
  assert.equal(await card.locator("mark").textContent(), 'expect id("out").text == "Paid"');
  assert.deepEqual(await card.locator(".evidence h4").allTextContents(), ["Variables", "Screen", "Console", "Requests"]);
  const [variable, logged, request] = await rowsOf(card);
  assert.deepEqual([variable, logged[1]], [["note", `"${MARKUP}"`], MARKUP]);
  assert.match(request.join(" "), /^404 GET http:.*\/receipt\?%3Cb%3E/);
  const screen = card.locator("img");
  assert.equal(await screen.evaluate((image) => image.decode().then(() => image.naturalWidth)), 1280);

  const last = await screen.getAttribute("src");
  await card.locator(".step.failed").press("ArrowUp");
  await page.keyboard.press("ArrowUp");
  assert.deepEqual((await rowsOf(card))[0], ["note", '""']);
  assert.notEqual(await screen.getAttribute("src"), last);
});

test("the model shows what is covered, failed and blocked, and the matrix its requirements", async (context) => {
  const page = await open(context, "shop");
  const model = page.locator("#model");
  assert.deepEqual(await model.locator(".badge").allTextContents(), ["1 failed", "1 blocked", "1 covered"]);
  const events = await model.locator("svg a").allTextContents();
  assert.deepEqual(events.map((text) => text.trim().split(" [")[0]).sort(), ["⊘ <u>leave</u>", "✓ add", "✗ pay"]);
  await model.locator("svg a text", { hasText: "pay" }).click();
  assert.equal(await model.locator("p a").getAttribute("href"), "#cause-1");
  assert.deepEqual((await rowsOf(page.locator("#requirements"))).map((row) => row.slice(0, 3)), [
    ["@REQ-1", "passed", "1 of 1"],
    ["@REQ-2", "failed", "0 of 1"],
    ["@REQ-10", "blocked", "0 of 1"],
  ]);
  assert.ok((await rowsOf(page.locator("#slowest-steps"))).some(([step]) => step === "add"));
});

test("names and the app's text stay text in the page", async (context) => {
  const page = await open(context, "shop");
  for (const summary of await page.locator("details:not([open]) > summary").elementHandles()) await summary.click();
  await page.locator("#tests pre", { hasText: MARKUP }).waitFor();
  assert.ok((await page.locator("#tests summary b").allTextContents()).includes(`${MARKUP}"\u0001`));
  assert.equal(await page.locator("#model h3").textContent(), "<b>Shop</b>");
  assert.equal(await page.locator('img[src="x"], i, u, h3 b').count(), 0);
});

test("they stay text in junit.xml and results.json", async (context) => {
  const page = await open(context, "shop");
  const cases = await page.evaluate((xml) => {
    const tree = new DOMParser().parseFromString(xml, "text/xml");
    if (tree.querySelector("parsererror")) throw new Error(tree.querySelector("parsererror").textContent);
    return Array.from(tree.querySelectorAll("testcase"), (each) => [each.getAttribute("name"), each.textContent.trim()]);
  }, readFileSync(join(folder, "shop/junit.xml"), "utf8"));
  assert.deepEqual(cases.find(([name]) => name.startsWith("<")), [`${MARKUP}"␁`, MARKUP]);
  assert.ok(cases.find(([name]) => name === "smoke 1")[1].includes(`id("out").text is "${MARKUP}"`));

  const results = JSON.parse(readFileSync(join(folder, "shop/results.json"), "utf8"));
  assert.deepEqual([results.version, results.status, results.failed], [1, "failed", 1]);
  assert.ok(results.tests.some(({ name }) => name === `${MARKUP}"\u0001`));
  assert.deepEqual(results.tests.find(({ status }) => status === "failed").shrunk.map(({ event }) => event), ["add", "pay"]);
});

test("it is light or dark, picture and all, and fits a phone", async (context) => {
  const page = await open(context, "shop", { colorScheme: "dark", viewport: { width: 390, height: 800 } });
  const shades = () => page.evaluate(() => {
    const name = Array.from(document.querySelectorAll("svg text")).find((text) => text.textContent === "Shelf");
    const colours = [getComputedStyle(document.body).backgroundColor, getComputedStyle(document.body).color, getComputedStyle(name).fill];
    return colours.map((colour) => (Number(/\d+/.exec(colour)) > 127 ? "light" : "dark"));
  });
  assert.deepEqual(await shades(), ["dark", "light", "light"]);
  await page.getByRole("button", { name: "Light / dark" }).click();
  assert.deepEqual(await shades(), ["light", "dark", "dark"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("10,000 steps and 1,000 tests are shown a page at a time, and each can be reached", async (context) => {
  writeFileSync(join(folder, "long.mbt"), `
    test "long" { for i in 1..10000 { expect i < 10000 } }
    test "short" for i in 1..1000 { expect i > 0 }`);
  mbt(1, "run", "long.mbt", "--report", "long");
  const page = await open(context, "long");
  assert.equal(await page.locator("h1").textContent(), "1 of 1,001 tests failed");
  assert.ok((await page.locator("body *:not(script)").count()) < 5000);
  const steps = page.locator("#cause-1 .steps");
  assert.equal(await steps.locator(".failed > :first-child").textContent(), "10,000");
  const more = steps.locator(".button");
  while (await more.count()) await more.dispatchEvent("click");
  assert.equal(await steps.locator(".step").count(), 10_000);

  await page.locator("input").fill("row 999)");
  assert.deepEqual(await page.locator("#tests summary b").allTextContents(), ["short (row 999)"]);
});
