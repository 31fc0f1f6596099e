// Steps per second on TodoMVC, through `mbt run` and through Playwright: the same browser, the same
// actions and the same checks. Then a long walk on four frameworks with a core kept busy, where any
// failure is a false one. STEPS and WALK set the two lengths, where 0 leaves that part out, and
// APPS names the frameworks.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { compare, mbt, measure, root, scratch, table, time } from "./lib/measure.js";

const APPS = (process.env.APPS ?? "vanillajs react vue mithril").split(" ");
const STEPS = Number(process.env.STEPS ?? 1000);
const WALK = Number(process.env.WALK ?? 10_000);
const browserPath = execFileSync("sh", ["-c", "command -v chromium-headless-shell || command -v chromium"], { encoding: "utf8" }).trim();

/** @param {string} app */
const folderOf = (app) => join(root, "node_modules/todomvc/examples", app);

/** @param {string} app */
const modelOf = (app) => `use web
app web { serve: ${JSON.stringify(folderOf(app))}, browser: ${JSON.stringify(browserPath)} }

model Todo {
  var open: 0..5 = 0
  var done: 0..5 = 0

  start state All {
    expect css("#todo-list li").count == open + done
    expect css("#todo-list li.completed").count == done
    on add when open + done < 5 {
      type field("What needs to be done?"), "buy milk"
      press "Enter"
      open += 1
    }
    on complete when open > 0 {
      click css("#todo-list li:not(.completed) .toggle").nth(0)
      open -= 1
      done += 1
    }
    on clear when done > 0 { click id("clear-completed"); done = 0 }
    on show_active when open + done > 0 -> Active { click link("Active") }
  }
  state Active {
    expect css("#todo-list li").count == open
    expect css("#todo-list li.completed").count == 0
    on show_all -> All { click link("All") }
  }
}
`;

/**
 * A seeded walk through that model.
 * @param {number} length
 * @returns {{event: string, counts: Record<string, number>}[]} Each event, and the checks after it.
 */
function walk(length) {
  let [open, done, seed, event] = [0, 0, 1, ""];
  return Array.from({ length }, () => {
    const enabled = Object.entries({ add: open + done < 5, complete: open, clear: done, show_active: open + done });
    const choices = enabled.filter(([, holds]) => holds).map(([name]) => name);
    seed = (seed * 48271) % 2147483647;
    event = event === "show_active" ? "show_all" : choices[seed % choices.length];
    if (event === "add") open++;
    if (event === "complete") [open, done] = [open - 1, done + 1];
    if (event === "clear") done = 0;
    const completed = event === "show_active" ? 0 : done;
    return { event, counts: { "#todo-list li": open + completed, "#todo-list li.completed": completed } };
  });
}

/**
 * @param {string} app
 * @param {number} steps
 * @param {string[]} options
 * @returns {number} Seconds. It throws if the test fails.
 */
function runMbt(app, steps, options = []) {
  const events = walk(steps).map(({ event }) => `  ${event}\n`);
  writeFileSync(join(scratch, "todo.mbt"), `${modelOf(app)}test "walk" of Todo {\n${events.join("")}}\n`);
  return measure([mbt, "run", "todo.mbt", "--test", "walk", ...options], { runs: 1 }).seconds;
}

/**
 * @param {string} app
 * @param {number} steps
 * @returns {Promise<number>} Seconds.
 */
async function runPlaywright(app, steps) {
  /** @type {Record<string, string>} */
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  await using server = createServer(({ url = "" }, response) => {
    readFile(join(folderOf(app), url)).then(
      (bytes) => response.writeHead(200, { "content-type": types[extname(url)] ?? "text/plain" }).end(bytes),
      () => response.writeHead(404).end()
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return await time(async () => {
    await using browser = await chromium.launch({ executablePath: browserPath });
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${port}/index.html`);
    /** @type {Record<string, () => Promise<void>>} */
    const actions = {
      async add() {
        await page.getByPlaceholder("What needs to be done?").fill("buy milk");
        await page.keyboard.press("Enter");
      },
      complete: () => page.locator("#todo-list li:not(.completed) .toggle").first().click(),
      clear: () => page.locator("#clear-completed").click(),
      show_active: () => page.getByRole("link", { name: "Active", exact: true }).click(),
      show_all: () => page.getByRole("link", { name: "All", exact: true }).click(),
    };
    for (const { event, counts } of walk(steps)) {
      await actions[event]();
      // Playwright's own `expect` pauses between tries. This does not, which is in its favour.
      const deadline = performance.now() + 5000;
      for (const [selector, count] of Object.entries(counts)) {
        while ((await page.locator(selector).count()) !== count) {
          if (performance.now() > deadline) throw new Error(`Playwright saw the wrong items after ${event}`);
        }
      }
    }
  });
}

/**
 * @param {(steps: number) => number | Promise<number>} run
 * @returns {Promise<{start: number, rate: number}>} The seconds that a test of one step takes, from
 *   starting the browser to ending it; and steps a second, with that taken off.
 */
async function rateOf(run) {
  const start = Math.min(await run(1), await run(1), await run(1));
  return { start, rate: STEPS / ((await run(STEPS + 1)) - start) };
}

/** @type {import("./lib/measure.js").Comparison[]} */
const rows = [];
const peer = "Playwright";
for (const app of STEPS > 0 ? APPS : []) {
  const ours = await rateOf((steps) => runMbt(app, steps));
  const theirs = await rateOf((steps) => runPlaywright(app, steps));
  const row = { name: app, unit: "steps/s", ours: ours.rate, peer, theirs: theirs.rate, target: 4 };
  rows.push(row);
  if (app !== "vanillajs") continue;
  const reported = await rateOf((steps) => runMbt(app, steps, ["--report", "report"]));
  rows.push({ ...row, name: `${app}, --report`, ours: reported.rate });
  rows.push({ name: `${app}, one step from cold`, unit: "s", ours: ours.start, peer, theirs: theirs.start });
}
if (STEPS > 0) compare(`TodoMVC, ${STEPS.toLocaleString("en")} steps`, rows);

if (WALK > 0) {
  const load = spawn(process.execPath, ["-e", "for (;;);"], { stdio: "ignore" });
  process.on("exit", () => load.kill());
  load.unref();
  const walks = APPS.map((app) => {
    try {
      return [app, WALK, 0, WALK / runMbt(app, WALK)];
    } catch (error) {
      console.error(String(error));
      process.exitCode = 1;
      return [app, WALK, "FAILED", ""];
    }
  });
  table("With one core kept busy", [["", "steps", "false failures", "steps/s"], ...walks]);
}
