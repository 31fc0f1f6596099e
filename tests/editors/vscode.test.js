// The built .vsix, installed in code-server and used through a browser.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { build, find, needs, run, scratch, write } from "./support.js";

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "git.enabled": false,
  // Extensions get the PATH of a login shell.
  "mbt.path": find("mbt"),
  "terminal.integrated.gpuAcceleration": "off",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

// code-server has a terminal, which is not for the machine's other users.
const PASSWORD = crypto.randomUUID();

const SCRIPT = `model Door {
  start state Shut { on pull -> Open }

  state Open {
    on push -> Shut
    start state \`Ajar & <b>\` { on pull -> Wide }
    state Wide
  }
}

suite all of Door { cover transitions }
`;

async function startServer(t) {
  // The build from conda-forge has a Node.js of its own beside it.
  const PATH = dirname(realpathSync(find("code-server"))) + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, PASSWORD, EXTENSIONS_GALLERY: "{}" };
  const folders = ["--user-data-dir", join(scratch, "data"), "--extensions-dir", join(scratch, "extensions")];
  write("data/User/settings.json", JSON.stringify(SETTINGS));
  run("code-server", [...folders, "--install-extension", join(build("vscode"), "mbt.vsix")], { env });

  const quiet = ["telemetry", "update-check", "workspace-trust", "proxy"].map((feature) => `--disable-${feature}`);
  const words = [...folders, ...quiet, "--bind-addr", "127.0.0.1:0"];
  const server = spawn(find("code-server"), words, { env, stdio: ["ignore", "pipe", "ignore"] });
  t.after(async () => {
    server.kill();
    await once(server, "exit");
    server.stdout.destroy();
  });
  for await (const line of createInterface(server.stdout)) {
    const address = /listening on (http:\S+)/.exec(line)?.[1];
    if (address) return server.stdout.resume(), address;
  }
  assert.fail("code-server ended");
}

async function openPage(t) {
  const executablePath = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].map(find).find(Boolean);
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  const browser = await chromium.launch({ executablePath, args });
  t.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 700 } });
  page.setDefaultTimeout(90_000);
  return page;
}

test("the extension, in code-server", needs("npm", "code-server", "dot"), async (t) => {
  const path = write("work/door.mbt", SCRIPT);
  write("work/moon/moon.mod.json", "{}");
  write("work/moon/main.mbt", "fn main {}\n");
  const page = await openPage(t);
  const address = await startServer(t);
  await page.request.post(`${address}login`, { form: { password: PASSWORD } });
  await page.goto(`${address}?folder=${encodeURIComponent(dirname(path))}`);

  const explore = (name) => page.getByRole("treeitem", { name, exact: true }).click();
  const status = (text) => page.locator(".statusbar").getByText(text).waitFor();
  const drawing = page.frameLocator("iframe.webview").frameLocator("#active-frame");
  const drawn = (text) => drawing.locator("svg text", { hasText: text });

  await t.test("a click in the drawing goes to the line", async () => {
    await explore("door.mbt");
    await page.getByRole("button", { name: "Show Model" }).click();
    for (const [text, line] of [["Ajar & <b>", 6], ["Open", 4], ["push", 5]]) {
      await drawn(text).click();
      await status(`Ln ${line},`);
      await drawing.locator(".here", { hasText: text }).first().waitFor();
    }
  });

  await t.test("an error is marked, and the drawing follows the text", async () => {
    await page.keyboard.type("7 ");
    await page.locator(".squiggly-error").first().waitFor();
    await drawing.getByText("The script has errors.").waitFor();
    for (const key of ["Backspace", "Backspace"]) await page.keyboard.press(key);
    await page.keyboard.insertText("shove");
    await drawn("shove").waitFor();
  });

  await t.test("a lens saves the script and runs its suite", async () => {
    await page.locator(".codelens-decoration a").first().click();
    await page.locator(".xterm-rows", { hasText: "mbt run ./door.mbt --suite all" }).waitFor();
    assert.equal(readFileSync(path, "utf8"), SCRIPT.replace("push", "shove"));
  });

  await t.test("a file in a MoonBit module is left alone", async () => {
    await explore("moon");
    await explore("main.mbt");
    await status("Plain Text");
  });
});
